#pragma once

#include "messages/json.hpp"
#include "messages/settings.hpp"

#include <optional>
#include <string_view>

namespace workbench {

/// Reads the evaluated config of the workbench's row; null gives the defaults. An unknown key or a
/// value out of range is an error that names the key.
outcome<settings> parse_settings(const json& config);

std::optional<language> parse_language(std::string_view code);

} // namespace workbench
