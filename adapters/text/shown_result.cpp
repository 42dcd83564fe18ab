#include "adapters/text/shown_result.hpp"

namespace workbench {

namespace {

/// `value` with only its first `nodes` nodes, which it counts down.
json head_of(const json& value, size_t& nodes) {
  if (!value.is_structured())
    return value;
  json head(value.type());
  for (auto item = value.begin(); item != value.end() && nodes > 0; ++item)
    (value.is_array() ? head.emplace_back() : head[item.key()]) = head_of(*item, --nodes);
  return head;
}

} // namespace

json shown_result(const server_answer& answer, size_t max_chars) {
  const auto& result = answer.result.expose();
  if (!result.contains("structuredContent"))
    return answer.redact.mask_values(result);
  // Masked or not, a node takes at least one character.
  auto nodes = max_chars;
  json shorter;
  for (const auto& [key, value] : result.items())
    shorter[key] = key == "structuredContent" ? head_of(value, nodes) : value;
  return answer.redact.mask_values(shorter);
}

} // namespace workbench
