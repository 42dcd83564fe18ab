#include "config/profile.hpp"

#include "config/compose.hpp"
#include "config/javascript.hpp"
#include "config/server_check.hpp"
#include "config/server_config.hpp"
#include "messages/limits.hpp"

#include <fmt/format.h>

#include <unordered_map>
#include <unordered_set>

namespace workbench {

namespace {

constexpr std::string_view own_plugin = "dsh-mcp-workbench";

bool has_name(const loader_entry& row, std::string_view name) {
  return row["name"].is_string() && row["name"].get_ref<const std::string&>() == name;
}

/// The loader runs the rows of a group plugin even without `group: true`.
bool is_group(const loader_entry& row) {
  return has_name(row, "cordis:group") || has_name(row, "@deepseek-ai/cordis-plugin-group") ||
         (is_truthy(row["group"]) && !has_name(row, client_plugin));
}

notice repeated(const char* code, const json& name, const source_location& first) {
  return {code,
          {{"name", shown_name(name)}, {"file", first.file}, {"line", safe_text{first.line}}}};
}

/// Walks the composed entries as the loader would, and gathers the servers among them.
class row_collector {
public:
  row_collector(const layer_stack& stack, profile& result) : stack_{stack}, result_{result} {}

  /// `disabled` holds the values of the groups around `rows`.
  void collect(const std::vector<loader_entry*>& rows, const json& disabled, size_t depth = 0) {
    std::unordered_map<std::string, const loader_entry*> sibling_ids;
    for (const auto* row : rows) {
      if (!row->inserted.value->is_object()) {
        result_.problems.push_back({{"row-not-a-mapping"}, severity::error, row->inserted.where()});
        continue;
      }
      auto switches = disabled;
      if (row->find("disabled") != nullptr)
        switches.push_back((*row)["disabled"]);
      // The loader never disables an entry that calls itself a group, only the rows in it.
      auto own_switches = is_truthy((*row)["group"]) ? json::array() : switches;
      auto problems = check_id(*row, sibling_ids);
      if (has_name(*row, client_plugin)) {
        add_server(*row, std::move(own_switches), std::move(problems));
        continue;
      }
      std::ranges::move(problems, std::back_inserter(result_.problems));
      check_other(*row, is_enabled(own_switches));
      if (is_group(*row))
        enter(*row, switches, depth + 1);
      else if (has_name(*row, own_plugin) || (*row)["id"] == own_row_id)
        add_own_row(*row, std::move(own_switches));
    }
  }

private:
  void enter(const loader_entry& group, const json& disabled, size_t depth) {
    // Inserts by id can nest groups far deeper than the text of any file.
    if (depth <= limits::config_depth)
      return collect(group.children, disabled, depth);
    result_.problems.push_back({over_limit("yaml-too-deep", limits::config_depth), severity::error,
                                group.inserted.where()});
  }

  std::vector<config_problem>
  check_id(const loader_entry& row,
           std::unordered_map<std::string, const loader_entry*>& sibling_ids) {
    const auto& id = row["id"];
    if (!is_truthy(id))
      return {};
    auto [sibling, is_first_here] = sibling_ids.emplace(to_js_string(id), &row);
    auto [other, is_first] = all_ids_.emplace(sibling->first, &row);
    if (!is_first_here)
      return {{repeated("duplicate-id", id, sibling->second->inserted.where()), severity::error,
               row.inserted.where()}};
    if (!is_first)
      return {{repeated("duplicate-id-across-groups", id, other->second->inserted.where()),
               severity::warning, row.inserted.where()}};
    return {};
  }

  void check_other(const loader_entry& row, std::optional<bool> enabled) {
    auto report = [&](const char* code, severity level) {
      result_.problems.push_back(
          {{code}, enabled.value_or(true) ? level : severity::warning, row.inserted.where()});
    };
    if (!row["name"].is_string() || has_name(row, ""))
      report("row-without-name", severity::error);
    else if (is_group(row) && !row["config"].is_array())
      report("group-without-rows", severity::error);
    else if (!row["config"].contains("serverName") || !row["config"].contains("transport"))
      return;
    else if (is_missing_package(stack_, row["name"].get<std::string>()))
      report("row-of-missing-plugin", severity::error);
    else
      report("row-of-other-plugin", severity::warning);
  }

  static server_row make_row(const loader_entry& source, json disabled) {
    server_row row{.entry_id = is_truthy(source["id"]) ? to_js_string(source["id"]) : "",
                   .config = secret<json>{source["config"]},
                   .disabled = secret<json>{std::move(disabled)},
                   .declared_at = source.inserted.where()};
    row.key = row.entry_id;
    row.configured_at = row.declared_at;
    if (const auto* config = source.find("config")) {
      row.configured_at = config->layer->at(*config->holder);
      row.config_place = {config->layer->document, config->place};
    }
    return row;
  }

  void add_own_row(const loader_entry& source, json disabled) {
    if (!result_.own_row || is_enabled(result_.own_row->disabled.expose()) == false)
      result_.own_row = make_row(source, std::move(disabled));
  }

  void add_server(const loader_entry& source, json disabled, std::vector<config_problem> problems) {
    if (result_.rows.size() > limits::servers)
      return;
    auto& row = result_.rows.emplace_back(make_row(source, std::move(disabled)));
    row.problems = std::move(problems);
    const auto& config = row.config.expose();
    auto name = string_member(config, "serverName");
    row.key = distinct_key(row.entry_id.empty() ? "#" + std::string{name} : row.entry_id);

    for (const auto& fault : check_server_config(config))
      row.problems.push_back(locate(fault, row));
    if (const auto* set = source.find("config"); set && set->holder != source.inserted.place)
      for (auto& problem : row.problems)
        if (problem.cause.code == "config-key-missing")
          problem.cause.code = "override-key-missing";
    for (const auto& [key, field] : source.fields)
      if (is_server_key(key) || key == "enabled" || key == "set")
        row.problems.push_back({{is_server_key(key) ? "row-key-misplaced" : "row-key-unknown",
                                 {{"key", safe_text::label(key)}}},
                                severity::warning,
                                field.where()});
    if (const auto* off = source.find("disabled"); off && off->value->is_string())
      row.problems.push_back({{"disabled-is-text"}, severity::warning, off->where()});

    // Rows that hang on expressions often share a name, one for each platform.
    if (!name.empty() && is_enabled(row.disabled.expose()) == true)
      if (auto [first, is_first] = names_.emplace(name, *row.configured_at); !is_first)
        row.problems.push_back(
            {repeated("duplicate-name", name, first->second), severity::error, *row.configured_at});
    soften_if_disabled(row.problems, row.disabled.expose());
  }

  std::string distinct_key(const std::string& wanted) {
    auto key = wanted;
    while (!keys_.insert(key).second)
      key = fmt::format("{}#{}", wanted, ++repeats_[wanted] + 1);
    return key;
  }

  const layer_stack& stack_;
  profile& result_;
  std::unordered_map<std::string, const loader_entry*> all_ids_;
  std::unordered_map<std::string, source_location> names_;
  std::unordered_set<std::string> keys_;
  std::unordered_map<std::string, size_t> repeats_;
};

} // namespace

profile compose_profile(const layer_stack& stack) {
  profile result{.problems = stack.problems, .env = stack.env, .dsh = stack.dsh};
  for (const auto& layer : stack.layers)
    std::ranges::copy(layer.problems, std::back_inserter(result.problems));
  auto composed = compose(stack);
  std::ranges::move(composed.problems, std::back_inserter(result.problems));
  row_collector{stack, result}.collect(composed.roots, json::array());
  if (result.rows.size() > limits::servers) {
    result.problems.push_back({over_limit("yaml-too-many-servers", limits::servers),
                               severity::error, *result.rows.back().declared_at});
    result.rows.clear();
  }
  return result;
}

outcome<profile> load_profile(const profile_location& location, const environment& inherited) {
  auto stack = read_layers(location, inherited);
  if (!stack)
    return stack.error();
  return compose_profile(*stack);
}

} // namespace workbench
