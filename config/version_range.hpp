#pragma once

#include <optional>
#include <string_view>

namespace workbench {

/// Whether `version` is in a range of npm's, such as `>=0.1.0-rc.8 <0.3`, with pre-releases
/// counted in. Nothing where either is written in a way that is not known here.
std::optional<bool> satisfies(std::string_view version, std::string_view range);

} // namespace workbench
