#pragma once

#include "messages/requests.hpp"

#include <optional>
#include <string_view>
#include <variant>
#include <vector>

namespace workbench {

/// Lines to show in place of running anything.
struct command_help {
  std::vector<notice> lines;
  /// False when the user asked for them.
  bool is_mistake = true;
};

/// Reads what follows `/mcp`. Of two or more words the first is always a server, so that any name
/// can be reached.
std::variant<request, command_help> parse_command(std::string_view input);

/// For input that named no server: the hint that it is one of `/mcp`'s own words, mistyped.
std::optional<notice> suggest_command(std::string_view input);

} // namespace workbench
