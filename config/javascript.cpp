#include "config/javascript.hpp"

#include <fmt/format.h>

#include <cmath>

namespace workbench {

bool is_truthy(const json& value) {
  if (value.is_number())
    return value != 0 && !std::isnan(value.get<double>());
  return !value.is_null() && value != false &&
         !(value.is_string() && value.get_ref<const std::string&>().empty());
}

std::string to_js_string(const json& value) {
  if (value.is_string())
    return value.get<std::string>();
  if (value.is_object())
    return "[object Object]";
  if (value.is_array()) {
    std::vector<std::string> items;
    std::ranges::transform(value, std::back_inserter(items), to_js_string);
    return fmt::format("{}", fmt::join(items, ","));
  }
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : dump_json(value);
}

bool is_same_value(const json& left, const json& right) {
  return left == right || json::to_cbor(left) == json::to_cbor(right);
}

std::vector<std::string> expressions_in(const json& value) {
  std::vector<std::string> sources;
  for_each_leaf(value, [&](const json& leaf) {
    if (is_expression(leaf))
      sources.emplace_back(source_of(leaf));
  });
  return sources;
}

json substitute(const json& value, const std::vector<json>& values) {
  auto result = value;
  auto next = values.begin();
  for_each_leaf(result, [&](json& leaf) {
    if (is_expression(leaf) && next != values.end())
      leaf = *next++;
  });
  return result;
}

} // namespace workbench
