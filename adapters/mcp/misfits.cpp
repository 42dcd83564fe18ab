#include "adapters/mcp/misfits.hpp"

#include <algorithm>
#include <span>

namespace workbench::mcp {

namespace {

enum presence { optional, required };

struct field {
  std::string_view name;
  bool (*fits)(const json_node&);
  mcp::presence presence = optional;
  /// The rules for its own members.
  std::span<const field> members = {};
};

bool is_text(const json_node& value) {
  return value.is_string();
}

bool is_flag(const json_node& value) {
  return value.is_bool();
}

bool is_object(const json_node& value) {
  return value.is_object();
}

/// An array passes too, as it does JavaScript's test for an object.
bool is_structured(const json_node& value) {
  return value.is_structured();
}

bool is_text_list(const json_node& value) {
  return value.is_array() && std::ranges::all_of(value.get_array(), is_text);
}

bool is_map_of_objects(const json_node& value) {
  return value.is_object() && std::ranges::all_of(value.get_object(), [](const auto& pair) {
           return is_structured(pair.value());
         });
}

template <size_t Count>
bool is_one_of(const json_node& value, const std::string_view (&words)[Count]) {
  return value.is_string() &&
         std::ranges::find(words, std::string_view{value.get_string()}) != std::end(words);
}

std::string first_misfit(const json_node& value, std::span<const field> rules) {
  for (const auto& rule : rules) {
    const auto* found = find_member(value, rule.name);
    if (found == nullptr ? rule.presence == required : !rule.fits(*found))
      return std::string{rule.name};
    if (found == nullptr)
      continue;
    if (auto inner = first_misfit(*found, rule.members); !inner.empty())
      return std::string{rule.name}.append(".").append(inner);
  }
  return {};
}

constexpr field icon_fields[] = {
    {"src", is_text, required},
    {"mimeType", is_text},
    {"sizes", is_text_list},
    {"theme", [](const json_node& value) { return is_one_of(value, {"light", "dark"}); }}};

bool is_icon_list(const json_node& value) {
  return value.is_array() && std::ranges::all_of(value.get_array(), [](const json_node& icon) {
           return first_misfit(icon, icon_fields).empty();
         });
}

constexpr field schema_fields[] = {
    {"type", [](const json_node& value) { return is_one_of(value, {"object"}); }, required},
    {"properties", is_map_of_objects},
    {"required", is_text_list}};

constexpr field annotation_fields[] = {{"title", is_text},
                                       {"readOnlyHint", is_flag},
                                       {"destructiveHint", is_flag},
                                       {"idempotentHint", is_flag},
                                       {"openWorldHint", is_flag}};

constexpr field execution_fields[] = {{"taskSupport", [](const json_node& value) {
                                         return is_one_of(value,
                                                          {"required", "optional", "forbidden"});
                                       }}};

constexpr field tool_fields[] = {{"name", is_text, required},
                                 {"title", is_text},
                                 {"description", is_text},
                                 {"icons", is_icon_list},
                                 {"inputSchema", is_object, required, schema_fields},
                                 {"outputSchema", is_object, optional, schema_fields},
                                 {"annotations", is_object, optional, annotation_fields},
                                 {"execution", is_object, optional, execution_fields},
                                 {"_meta", is_object}};

constexpr field listing_fields[] = {{"listChanged", is_flag}};
constexpr field resource_fields[] = {{"listChanged", is_flag}, {"subscribe", is_flag}};

constexpr field capability_fields[] = {{"experimental", is_map_of_objects},
                                       {"extensions", is_map_of_objects},
                                       {"logging", is_structured},
                                       {"completions", is_structured},
                                       {"tasks", is_object},
                                       {"prompts", is_object, optional, listing_fields},
                                       {"resources", is_object, optional, resource_fields},
                                       {"tools", is_object, optional, listing_fields}};

constexpr field server_fields[] = {{"name", is_text, required}, {"version", is_text, required},
                                   {"title", is_text},          {"description", is_text},
                                   {"websiteUrl", is_text},     {"icons", is_icon_list}};

constexpr field handshake_fields[] = {{"protocolVersion", is_text, required},
                                      {"capabilities", is_object, required, capability_fields},
                                      {"serverInfo", is_object, required, server_fields},
                                      {"instructions", is_text}};

} // namespace

std::string misfit_in_handshake(const json_node& result) {
  return first_misfit(result, handshake_fields);
}

std::string misfit_in_tool(const json_node& tool) {
  return first_misfit(tool, tool_fields);
}

} // namespace workbench::mcp
