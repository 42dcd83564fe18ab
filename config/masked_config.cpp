#include "config/masked_config.hpp"

#include "config/javascript.hpp"
#include "config/server_check.hpp"
#include "config/server_config.hpp"
#include "messages/ascii.hpp"
#include "messages/redactor_shapes.hpp"

namespace workbench {

namespace {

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

} // namespace

json masked_config(json config, const redactor& redact) {
  auto knowing = redact.with(sensitive_values(config));
  if (!config.is_object() || is_expression(config)) {
    mask(config, knowing, true);
    return config;
  }
  if (auto args = config.find("args"); args != config.end() && args->is_array())
    mask_arguments(*args);
  for (auto& [key, value] : config.get_ref<json::object_t&>())
    if (key != "serverName")
      mask(value, knowing, !is_server_key(key));
  return config;
}

std::vector<const json*> command_words(const json& config) {
  std::vector words{&member(config, "command")};
  const auto& args = member(config, "args");
  if (args.is_array())
    for (const auto& argument : args)
      words.push_back(&argument);
  else if (!args.is_null())
    words.push_back(&args);
  return words;
}

std::pair<std::string_view, std::string_view> hidden_part(std::string_view stored,
                                                          std::string_view shown) {
  auto head = std::ranges::mismatch(stored, shown).in1 - stored.begin();
  stored.remove_prefix(static_cast<size_t>(head));
  shown.remove_prefix(static_cast<size_t>(head));
  auto tail = std::mismatch(stored.rbegin(), stored.rend(), shown.rbegin(), shown.rend()).first -
              stored.rbegin();
  stored.remove_suffix(static_cast<size_t>(tail));
  shown.remove_suffix(static_cast<size_t>(tail));
  return {stored, shown};
}

json mask_credentials(const json& value, const redactor& redact) {
  if (value.is_structured()) {
    json masked(value.type());
    for (const auto& item : value.items())
      (value.is_array() ? masked.emplace_back()
                        : masked[mask_credentials(item.key(), redact).get<std::string>()]) =
          mask_credentials(item.value(), redact);
    return masked;
  }
  auto masked = redact.mask_values(value);
  if (!value.is_string() || masked == value)
    return masked;
  auto [hidden, mask] =
      hidden_part(value.get_ref<const std::string&>(), masked.get_ref<const std::string&>());
  auto is_named = mask.starts_with('<') && mask.find('>') == mask.size() - 1;
  auto is_plain = shapes::is_path(hidden) || ascii::consists_of(hidden, ascii::is_lower);
  return is_named && is_plain && !shapes::is_credential_name(mask) ? value : masked;
}

std::string form_text(const json& shown) {
  if (is_expression(shown))
    return std::string{string_member(shown, expression_key)};
  return shown.is_string() ? shown.get<std::string>() : shown.is_null() ? "" : dump_json(shown);
}

} // namespace workbench
