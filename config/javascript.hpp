#pragma once

#include "messages/json.hpp"

namespace workbench {

/// The member under which the host keeps the source of a `!!js` value.
inline constexpr std::string_view expression_key = "__jsExpr";

inline bool is_expression(const json& value) {
  return member(value, expression_key).is_string();
}

/// What JavaScript's `Boolean(value)` gives.
bool is_truthy(const json& value);

/// What JavaScript's `String(value)` gives, near enough for ids and keys.
std::string to_js_string(const json& value);

/// Equality in which NaN equals itself, as a value read twice from one file should.
bool is_same_value(const json& left, const json& right);

/// `bytes` as Node decodes them: what is not UTF-8 becomes U+FFFD.
std::string decode_as_node(std::string bytes);

/// The string literals of an expression that could be secrets, as pieces of `source`. Paths, flags,
/// URLs and the names of variables are not among them.
std::vector<std::string_view> secret_literals(std::string_view source);

/// `source` on one line, with those literals masked.
std::string mask_literals(std::string_view source);

} // namespace workbench
