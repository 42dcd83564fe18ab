#include "adapters/text/rounding.hpp"

#include <cmath>

namespace workbench {

namespace {

constexpr double largest_safe_integer = 9'007'199'254'740'991;

bool holds_large(const json& value, bool (json::*is_kind)() const noexcept) {
  if (value.is_structured())
    return std::ranges::any_of(value,
                               [=](const json& inner) { return holds_large(inner, is_kind); });
  return (value.*is_kind)() && std::abs(value.get<double>()) > largest_safe_integer;
}

} // namespace

bool host_would_round(const json& value) {
  return holds_large(value, &json::is_number_integer);
}

bool may_be_rounded(const server_answer& answer) {
  // An integer past 64 bits has been read as a float.
  return holds_large(answer.result.expose(),
                     answer.route == route::host ? &json::is_number : &json::is_number_float);
}

} // namespace workbench
