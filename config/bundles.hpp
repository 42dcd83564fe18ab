#pragma once

#include "config/layers.hpp"

namespace workbench {

inline constexpr std::string_view manifest_name = "package.json";

/// Reads one patch file, unless `known` has it as it is.
patch_layer read_layer(const std::filesystem::path& file, layer kind, const layer_stack* known);

/// Adds the layers of the bundles that the profile's manifest lists, and what is wrong with them.
void read_bundles(layer_stack& stack, const layer_stack* known);

/// Whether dsh has booted this profile, after which its packages are where it will look for them.
bool has_booted(const layer_stack& stack);

/// Whether the package is one of those that dsh brings with it, going by its name.
bool is_of_dsh(std::string_view package);

} // namespace workbench
