#include "adapters/mcp/shapes.hpp"

#include <algorithm>
#include <span>

namespace workbench::mcp {

namespace {

enum presence { optional, required };

struct field {
  std::string_view name;
  bool (*fits)(const json&);
  mcp::presence presence = optional;
  /// The rules for its own members.
  std::span<const field> members = {};
};

bool is_text(const json& value) {
  return value.is_string();
}

bool is_flag(const json& value) {
  return value.is_boolean();
}

bool is_object(const json& value) {
  return value.is_object();
}

/// An array passes too, as it does JavaScript's test for an object.
bool is_structured(const json& value) {
  return value.is_structured();
}

bool is_text_list(const json& value) {
  return value.is_array() && std::all_of(value.begin(), value.end(), is_text);
}

bool is_map_of_objects(const json& value) {
  return value.is_object() && std::all_of(value.begin(), value.end(), is_structured);
}

template <size_t Count>
bool is_one_of(const json& value, const std::string_view (&words)[Count]) {
  return value.is_string() &&
         std::ranges::find(words, value.get_ref<const std::string&>()) != std::end(words);
}

std::string first_misfit(const json& value, std::span<const field> rules) {
  for (const auto& rule : rules) {
    auto found = value.find(rule.name);
    if (found == value.end() ? rule.presence == required : !rule.fits(*found))
      return std::string{rule.name};
    if (found == value.end())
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
    {"theme", [](const json& value) { return is_one_of(value, {"light", "dark"}); }}};

bool is_icon_list(const json& value) {
  return value.is_array() && std::all_of(value.begin(), value.end(), [](const json& icon) {
           return first_misfit(icon, icon_fields).empty();
         });
}

constexpr field schema_fields[] = {
    {"type", [](const json& value) { return is_one_of(value, {"object"}); }, required},
    {"properties", is_map_of_objects},
    {"required", is_text_list}};

constexpr field annotation_fields[] = {{"title", is_text},
                                       {"readOnlyHint", is_flag},
                                       {"destructiveHint", is_flag},
                                       {"idempotentHint", is_flag},
                                       {"openWorldHint", is_flag}};

constexpr field execution_fields[] = {
    {"taskSupport",
     [](const json& value) { return is_one_of(value, {"required", "optional", "forbidden"}); }}};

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

std::string misfit_in_handshake(const json& result) {
  return first_misfit(result, handshake_fields);
}

std::string misfit_in_tool(const json& tool) {
  return first_misfit(tool, tool_fields);
}

} // namespace workbench::mcp
