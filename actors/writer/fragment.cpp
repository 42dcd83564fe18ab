#include "actors/writer/fragment.hpp"

#include "config/javascript.hpp"
#include "config/server_check.hpp"
#include "config/server_config.hpp"
#include "messages/redactor_shapes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace workbench {

namespace {

/// Our own keys, in the order in which people write them. They alone go without quotes.
constexpr std::array<std::string_view, 13> own_keys{
    "insert",  "id",   "name", "disabled", "config", "serverName", "transport",
    "command", "args", "cwd",  "env",      "url",    "headers"};

using keyed_value = std::pair<std::string_view, const json*>;

auto rank_of(std::string_view key) {
  return std::ranges::find(own_keys, key);
}

std::vector<keyed_value> in_order(const json& mapping) {
  std::vector<keyed_value> members;
  for (const auto& [key, value] : mapping.get_ref<const json::object_t&>())
    members.emplace_back(key, &value);
  std::ranges::stable_sort(members, {}, [](const keyed_value& one) { return rank_of(one.first); });
  return members;
}

bool is_leaf(const json& value) {
  return !value.is_structured() || value.empty() || is_expression(value);
}

std::string leaf_text(const json& value) {
  if (is_expression(value))
    return "!!js " + dump_json(member(value, expression_key));
  if (value.is_number_float() && !std::isfinite(value.get<double>()))
    return std::isnan(value.get<double>()) ? ".nan" : value.get<double>() > 0 ? ".inf" : "-.inf";
  return dump_json(value);
}

std::string flow_text(const json& value);

std::string flow_members(const json& value) {
  std::vector<std::string> parts;
  if (value.is_array())
    std::ranges::transform(value, std::back_inserter(parts), flow_text);
  else
    for (const auto& [key, inner] : in_order(value))
      parts.push_back(dump_json(key) + ": " + flow_text(*inner));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string flow_text(const json& value) {
  if (is_leaf(value))
    return leaf_text(value);
  return value.is_array() ? '[' + flow_members(value) + ']' : '{' + flow_members(value) + '}';
}

/// `margin` starts the first line, which may follow a dash; the others are indented as far.
void write_block(std::vector<std::string>& lines, const json& value, std::string margin) {
  std::string blank(margin.size(), ' ');
  if (is_leaf(value))
    return lines.push_back(margin + leaf_text(value));
  if (value.is_array()) {
    for (const auto& item : value)
      write_block(lines, item, std::exchange(margin, blank) + "- ");
    return;
  }
  for (const auto& [key, inner] : in_order(value)) {
    auto label = std::exchange(margin, blank) +
                 (rank_of(key) == own_keys.end() ? dump_json(key) : std::string{key}) + ':';
    auto fits_line = is_leaf(*inner) || (inner->is_array() && std::ranges::all_of(*inner, is_leaf));
    lines.push_back(fits_line ? label + ' ' + flow_text(*inner) : label);
    if (!fits_line)
      write_block(lines, *inner, blank + "  ");
  }
}

std::vector<std::string> block_lines(const json& patches) {
  std::vector<std::string> lines;
  if (!patches.empty())
    write_block(lines, patches, "");
  return lines;
}

/// With `whole`, for keys whose meaning we do not know, no text is shown at all.
void mask(json& value, const redactor& redact, bool whole) {
  if (is_expression(value))
    value[expression_key] = redact(mask_literals(string_member(value, expression_key)));
  else if (value.is_string())
    value = whole ? "***" : redact(value.get_ref<const std::string&>()).str();
  else if (value.is_structured())
    for (auto& inner : value)
      mask(inner, redact, whole);
  else if (auto shown = redact(dump_json(value)); shown.str() != dump_json(value))
    value = shown;
}

/// Even a short value is masked where the argument before it says that it is a credential.
void mask_arguments(json& args) {
  std::string previous;
  for (auto& argument : args) {
    auto text = argument.is_string() ? argument.get<std::string>() : "";
    if (auto hidden = shapes::find_in_argument(previous, text))
      argument = text.substr(0, text.size() - hidden->value.size()) + "***";
    previous = std::move(text);
  }
}

void mask_config(json& config, const redactor& redact) {
  if (!config.is_object() || is_expression(config))
    return mask(config, redact, true);
  if (auto args = config.find("args"); args != config.end() && args->is_array())
    mask_arguments(*args);
  for (auto& [key, value] : config.get_ref<json::object_t&>())
    if (key != "serverName")
      mask(value, redact, !is_server_key(key));
}

/// The configs in `patches`: those of overrides and those of inserted rows.
void for_each_config(json& patches, const std::function<void(json&)>& visit) {
  for (auto& patch : patches) {
    if (patch.contains("insert"))
      for_each_config(patch["insert"], visit);
    if (patch.contains("config"))
      visit(patch["config"]);
  }
}

} // namespace

std::string block_fragment(const json& patches) {
  return fmt::format("{}\n", fmt::join(block_lines(patches), "\n"));
}

std::string flow_fragment(const json& patches) {
  return flow_members(patches);
}

safe_text masked_fragment(const json& patches, const redactor& redact) {
  auto masked = patches;
  std::vector<named_value> values;
  for_each_config(masked, [&](const json& config) {
    std::ranges::move(sensitive_values(config), std::back_inserter(values));
  });
  auto knowing = redact.with(values);
  for_each_config(masked, [&](json& config) { mask_config(config, knowing); });
  safe_text text;
  for (const auto& line : block_lines(masked))
    text += safe_text::label(line) + safe_text{"\n"};
  return text;
}

} // namespace workbench
