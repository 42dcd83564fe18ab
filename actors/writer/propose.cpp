#include "actors/writer/propose.hpp"

#include "config/compose.hpp"
#include "config/javascript.hpp"
#include "config/server_config.hpp"
#include "messages/redactor_shapes.hpp"
#include "messages/row_name.hpp"

#include <set>

namespace workbench {

namespace {

std::string_view name_of(const server_row& row) {
  auto name = string_member(row.config.expose(), "serverName");
  return name.empty() ? row.key : name;
}

notice about_row(const char* code, const server_row& row, const source_location& where) {
  return {code,
          {{"server", safe_text::label(name_of(row))},
           {"file", where.file},
           {"line", safe_text{where.line}}}};
}

outcome<const server_row*> find_row(const profile& now, const std::string& name) {
  std::vector<row_name> names;
  names.reserve(now.rows.size());
  for (const auto& row : now.rows)
    names.push_back({name_of(row), row.key, is_enabled(row.disabled.expose())});
  auto found = find_rows(names, {name});
  if (!found)
    return found.error();
  return &now.rows[found->front()];
}

/// A proposal to set one key of `row`, or why no patch can reach it.
outcome<proposal> override_of(const server_row& row, const char* key, const json& value) {
  if (row.entry_id.empty())
    return about_row("write-row-without-id", row, *row.declared_at);
  json patch{{"id", row.entry_id}, {"name", client_plugin}, {key, value}};
  return proposal{.server = safe_text::label(name_of(row)), .patches = secret{json::array({patch})}};
}

std::string free_id(const layer_stack& stack, const std::string& name) {
  // Ours is taken even where the plugin is not installed yet.
  std::set<std::string> taken{"mcp-workbench"};
  for (const auto& entry : compose(stack).entries)
    taken.insert(to_js_string(entry["id"]));
  auto id = "mcp-" + name;
  for (int number = 2; taken.contains(id); ++number)
    id = fmt::format("mcp-{}-{}", name, number);
  return id;
}

void note_variables(proposal& planned, const server_edit& edit, const environment& env) {
  for (const auto* section : {&edit.env, &edit.headers}) {
    for (const auto& value : section->forward)
      if (!env.contains(value.variable))
        planned.notes.push_back({"note-variable-unset", {{"name", redactor{}(value.variable)}}});
    for (const auto& [key, value] : section->set)
      if (shapes::is_credential_name(key) && shapes::could_be_secret(key, value))
        planned.notes.push_back({section == &edit.env ? "note-stored-env" : "note-stored-header",
                                 {{"key", safe_text::label(key)}}});
  }
}

/// The literal values of a config that could be secrets.
std::set<std::string> literal_secrets(const json& config) {
  std::set<std::string> values;
  for (auto& [name, value] : sensitive_values(config))
    if (name.empty() || shapes::could_be_secret(name, value))
      values.insert(std::move(value));
  return values;
}

/// `scheme://host:port`, or all of what is not a plain URL.
json origin_of(const json& config) {
  auto url = string_member(config, "url");
  auto authority = url.find("//");
  return authority == std::string_view::npos
             ? member(config, "url")
             : json(url.substr(0, url.find_first_of("/?#", authority + 2)));
}

void note_consequences(proposal& planned, const server_row& row, const json& after) {
  const auto& before = row.config.expose();
  planned.notes.push_back(about_row("note-hides-row", row, *row.configured_at));
  if (!std::ranges::includes(literal_secrets(after), literal_secrets(before)))
    planned.notes.push_back({"note-old-secret"});
  std::vector<std::string> kept;
  const auto& headers = member(before, "headers");
  for (const auto& header : headers.items())
    if (member(member(after, "headers"), header.key()) == header.value())
      kept.push_back(header.key());
  if (!kept.empty() && origin_of(before) != origin_of(after))
    planned.notes.push_back(
        {"note-new-origin", {{"keys", safe_text::label(fmt::format("{}", fmt::join(kept, ", ")))}}});
}

} // namespace

outcome<proposal> propose(const add_server& change, const layer_stack& stack, const profile& now) {
  if (auto found = find_row(now, change.name); found && name_of(**found) == change.name) {
    auto is_off = is_enabled((*found)->disabled.expose()) == false;
    return about_row(is_off ? "write-name-disabled" : "write-name-taken", **found,
                     *(*found)->declared_at);
  }
  if (change.edit.command_line.empty() && !change.edit.url)
    return notice{"write-needs-target"};
  auto config = apply_edit({{"serverName", decode_as_node(change.name)}}, change.edit);
  if (!config)
    return config.error();
  auto id = free_id(stack, decode_as_node(change.name));
  json row{{"id", id}, {"name", client_plugin}, {"config", *config}};
  proposal planned{"add",
                   safe_text::label(change.name),
                   secret{json::array({{{"insert", json::array({row})}}})},
                   {{id, secret{*config}, true}}};
  note_variables(planned, change.edit, stack.env.expose());
  return planned;
}

outcome<proposal> propose(const edit_server& change, const layer_stack& stack, const profile& now) {
  auto found = find_row(now, change.name);
  if (!found)
    return found.error();
  const auto& row = **found;
  auto config = apply_edit(row.config.expose(), change.edit);
  if (!config)
    return config.error();
  if (is_same_value(*config, row.config.expose()))
    return proposal{"edit", safe_text::label(name_of(row))};
  auto planned = override_of(row, "config", *config);
  if (!planned)
    return planned;
  planned->operation = "edit";
  planned->intended = {{row.key, secret{*config}}};
  note_consequences(*planned, row, *config);
  note_variables(*planned, change.edit, stack.env.expose());
  return planned;
}

outcome<proposal> propose(const switch_server& change, const layer_stack& /*stack*/,
                          const profile& now) {
  auto found = find_row(now, change.name);
  if (!found)
    return found.error();
  const auto& row = **found;
  const auto* operation = change.enabled ? "enable" : "disable";
  auto enabled = is_enabled(row.disabled.expose());
  if (enabled == change.enabled)
    return proposal{operation, safe_text::label(name_of(row))};
  auto planned = override_of(row, "disabled", !change.enabled);
  if (!planned)
    return planned;
  planned->operation = operation;
  planned->intended = {{row.key, std::nullopt, change.enabled}};
  if (!enabled)
    planned->notes.push_back({"note-replaces-condition"});
  return planned;
}

} // namespace workbench
