#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace workbench {

/// A text, or a variable with the text that stands in for it when it is unset.
struct value_piece {
  std::string text;
  /// Empty for a plain text.
  std::string variable;
};

/// The pieces of an expression that only joins texts and variables of `process.env`, by `+` or in a
/// template. Nothing for any other. Evaluates nothing.
std::optional<std::vector<value_piece>> read_forwarding(std::string_view source);

} // namespace workbench
