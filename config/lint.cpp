#include "config/lint.hpp"

#include "config/compose.hpp"
#include "config/config_secrets.hpp"
#include "config/javascript.hpp"
#include "config/server_check.hpp"
#include "config/settings.hpp"
#include "messages/redactor_shapes.hpp"

#include <unordered_map>

namespace workbench {

namespace {

using problems = std::vector<config_problem>;

void warn_of_config(problems& found, const server_row& row) {
  const auto& config = row.config.expose();
  auto warn = [&](std::vector<std::string> path, const char* code) {
    notice cause{code, {{"key", shown_path(path)}}};
    found.push_back(locate({std::move(path), std::move(cause), severity::warning}, row));
  };
  if (member(config, "failOnStartupError") == true && is_enabled(row.disabled.expose()) != false)
    warn({"failOnStartupError"}, "fails-on-startup");
  for (const auto* section : {"env", "headers"}) {
    const auto& variables = member(config, section);
    if (!is_mapping(variables))
      continue;
    for (const auto& [name, value] : variables.get_ref<const json::object_t&>())
      if (value.is_string() && shapes::is_credential(name, value.get_ref<const std::string&>()))
        warn({section, name}, "literal-secret");
  }
  for (const auto* key : {"url", "args"})
    if (expressions_in(member(config, key)).empty() &&
        std::ranges::any_of(sensitive_values({{key, member(config, key)}}), [](const auto& held) {
          return held.name.empty() || shapes::is_credential(held.name, held.value);
        }))
      warn({key}, "literal-secret");
}

/// Hand edits of a config that a later override replaces have no effect.
void warn_of_hidden_configs(problems& found, const layer_stack& stack) {
  for (const auto& entry : compose(stack).entries) {
    const auto* config = entry.find("config");
    auto inserted = entry.inserted.where();
    if (config != nullptr && config->holder != entry.inserted.place &&
        entry["name"] == client_plugin && inserted.layer != layer::bundle &&
        entry.inserted.value->contains("config"))
      found.push_back({{"config-hidden",
                        {{"id", shown_name(entry["id"])},
                         {"place", config->layer->at(*config->holder).place()}}},
                       severity::warning,
                       inserted});
  }
}

void warn_of_settings(problems& found, const profile& composed) {
  if (!composed.own_row || !expressions_in(composed.own_row->config.expose()).empty())
    return;
  if (auto read = parse_settings(composed.own_row->config.expose()); !read)
    found.push_back({read.error(), severity::warning, *composed.own_row->configured_at});
}

} // namespace

std::vector<problems> row_problems(const row_book& book) {
  std::vector<problems> all;
  std::unordered_map<std::string_view, source_location> names;
  for (const auto& entry : book.entries()) {
    const auto& info = entry.info;
    auto& own = all.emplace_back(info.problems);
    if (info.enabled != true || !info.configured_at)
      continue;
    auto [first, is_first] = names.emplace(info.name.str(), *info.configured_at);
    auto is_known = [](const config_problem& one) { return one.cause.code == "duplicate-name"; };
    if (!is_first && std::ranges::none_of(own, is_known))
      own.push_back({{"duplicate-name",
                      {{"name", info.name},
                       {"file", first->second.file},
                       {"line", safe_text{first->second.line}}}},
                     severity::error,
                     *info.configured_at,
                     true});
  }
  return all;
}

problems lint(const layer_stack& stack, const profile& composed, const row_book& book) {
  auto found = composed.problems;
  for (auto& own : row_problems(book))
    std::ranges::move(own, std::back_inserter(found));
  for (const auto& row : composed.rows)
    warn_of_config(found, row);
  warn_of_hidden_configs(found, stack);
  warn_of_settings(found, composed);
  std::ranges::stable_sort(found, {}, [](const config_problem& problem) {
    return std::tie(problem.where.layer, problem.where.file, problem.where.line);
  });
  return found;
}

} // namespace workbench
