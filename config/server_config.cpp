#include "config/server_config.hpp"

#include "config/javascript.hpp"
#include "config/server_check.hpp"
#include "messages/redactor_shapes.hpp"

#include <algorithm>

namespace workbench {

using std::string_view;

namespace {

string_view source_of(const json& expression) {
  return string_member(expression, expression_key);
}

/// Calls `visit` on every expression and every scalar outside one, in a fixed order.
template <class Json>
void for_each_leaf(Json& value, const auto& visit) {
  if (!value.is_structured() || is_expression(value))
    return visit(value);
  for (auto& item : value)
    for_each_leaf(item, visit);
}

/// Gathers what a redactor should know of one config.
class secret_collector {
public:
  std::vector<named_value> run(const json& config) && {
    if (!config.is_object() || is_expression(config)) {
      add_found_in(config);
      return std::move(values_);
    }
    for (const auto& [key, value] : config.get_ref<const json::object_t&>()) {
      if (key == "env" || key == "headers")
        add_variables(value);
      else if (key != "serverName" && key != "transport")
        add_found_in(value);
    }
    return std::move(values_);
  }

private:
  void add_variables(const json& variables) {
    if (!variables.is_object() || is_expression(variables))
      return add_variable({}, variables);
    for (const auto& [name, value] : variables.get_ref<const json::object_t&>())
      add_variable(name, value);
  }

  void add_variable(const std::string& name, const json& value) {
    for_each_leaf(value, [&](const json& leaf) {
      if (is_expression(leaf))
        add_literals(name, source_of(leaf));
      else if (!name.empty() && !leaf.is_null())
        values_.push_back({name, to_js_string(leaf)});
      else if (leaf.is_string())
        add_argument("--header", leaf.get_ref<const std::string&>());
    });
  }

  void add_literals(string_view name, string_view source) {
    for (auto literal : secret_literals(source))
      add_found(name, literal);
    for (auto credential : shapes::find_credentials(source))
      add_found(name, credential);
  }

  void add_found_in(const json& value) {
    string_view previous;
    for_each_leaf(value, [&](const json& leaf) {
      auto text = leaf.is_string() ? leaf.get_ref<const std::string&>() : string_view{};
      if (is_expression(leaf))
        add_expression(previous, source_of(leaf));
      else
        add_argument(previous, leaf.is_number() ? to_js_string(leaf) : text);
      previous = text;
    });
  }

  /// Outside `env` and `headers`, a long literal is more often a folder or a package than a secret.
  void add_expression(string_view previous, string_view source) {
    for (auto literal : secret_literals(source))
      if (shapes::looks_random(literal) || shapes::find_in_argument(previous, literal))
        add_found({}, literal);
    for (auto credential : shapes::find_credentials(source))
      add_found({}, credential);
  }

  void add_argument(string_view previous, string_view argument) {
    if (auto hidden = shapes::find_in_argument(previous, argument))
      add_found(hidden->name, hidden->value);
    for (auto credential : shapes::find_credentials(argument))
      add_found({}, credential);
  }

  /// A short word or number that merely stood in a credential's place would be masked everywhere.
  void add_found(string_view name, string_view value) {
    auto is_only = [value](string_view set) { return value.find_first_not_of(set) == value.npos; };
    if (value.size() >= 8 ||
        (value.size() >= 4 && !is_only("0123456789") && !is_only("abcdefghijklmnopqrstuvwxyz")))
      values_.push_back({std::string{name}, std::string{value}});
  }

  std::vector<named_value> values_;
};

std::string shown_text(const json& value) {
  if (is_expression(value))
    return "!!js " + mask_literals(source_of(value));
  return value.is_null() ? "" : value.is_structured() ? "…" : to_js_string(value);
}

transport transport_of(const json& config) {
  auto name = string_member(config, "transport");
  if (name == "stdio")
    return transport::stdio;
  return name == "streamable-http" ? transport::http : transport::unknown;
}

/// The command line or URL, of a config that need be neither valid nor evaluated.
launch_config target_of(const json& config) {
  launch_config launch{transport_of(config)};
  if (launch.transport != transport::stdio)
    launch.url = shown_text(is_expression(config) ? config : member(config, "url"));
  if (launch.transport == transport::http)
    return launch;
  launch.command = shown_text(member(config, "command"));
  const auto& args = member(config, "args");
  if (args.is_array())
    std::ranges::transform(args, std::back_inserter(launch.args), shown_text);
  else if (!args.is_null())
    launch.args.push_back(shown_text(args));
  return launch;
}

row_info describe(const server_row& row, const json& config, safe_text target) {
  auto name = string_member(config, "serverName");
  row_info info{.key = row.key,
                .entry_id = safe_text::label(row.entry_id),
                .name = safe_text::label(name.empty() ? row.key : name),
                .transport = transport_of(config),
                .target = std::move(target),
                .enabled = is_enabled(row.disabled.expose()),
                .declared_at = row.declared_at,
                .configured_at = row.configured_at,
                .problems = row.problems};
  soften_if_disabled(info.problems, row.disabled.expose());
  return info;
}

bool holds_undefined(const json& value) {
  if (value.is_structured())
    return std::ranges::any_of(value, holds_undefined);
  return value.is_null() || (value.is_string() && value.get_ref<const std::string&>().find(
                                                      "undefined") != std::string::npos);
}

/// Finds the expressions in `raw` that came to `undefined`.
void find_unset(const json& raw, const json& evaluated, std::vector<std::string>& path,
                const redactor& redact, std::vector<config_fault>& unset) {
  if (is_expression(raw)) {
    if (holds_undefined(evaluated))
      unset.push_back({path,
                       {"expression-unset",
                        {{"key", shown_path(path)},
                         {"expression", redact(mask_literals(source_of(raw))).head(200)}}},
                       severity::warning});
    return;
  }
  if (!raw.is_structured())
    return;
  size_t index = 0;
  for (const auto& item : raw.items()) {
    path.push_back(item.key());
    auto is_item = evaluated.is_array() && index < evaluated.size();
    find_unset(item.value(), is_item ? evaluated[index] : member(evaluated, item.key()), path,
               redact, unset);
    path.pop_back();
    ++index;
  }
}

/// An expression that gave `undefined` stands in for the faults that it causes.
std::vector<config_fault> check_evaluated(const json& raw, const json& evaluated,
                                          const redactor& redact) {
  std::vector<config_fault> faults;
  std::vector<std::string> path;
  find_unset(raw, evaluated, path, redact, faults);
  auto unset_count = std::ssize(faults);
  for (auto& fault : check_server_config(evaluated)) {
    auto cause = std::find_if(faults.begin(), faults.begin() + unset_count, [&](const auto& unset) {
      return std::ranges::mismatch(unset.path, fault.path).in1 == unset.path.end();
    });
    if (cause == faults.begin() + unset_count)
      faults.push_back(std::move(fault));
    else
      cause->severity = std::max(cause->severity, fault.severity);
  }
  return faults;
}

environment texts_of(const json& mapping) {
  return mapping.is_object() ? mapping.get<environment>() : environment{};
}

} // namespace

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

std::optional<bool> is_enabled(const json& disabled) {
  std::optional enabled = true;
  for (const auto& value : disabled) {
    if (is_expression(value))
      enabled.reset();
    else if (is_truthy(value))
      return false;
  }
  return enabled;
}

std::vector<named_value> sensitive_values(const json& config) {
  return secret_collector{}.run(config);
}

row_info describe(const server_row& row, const redactor& redact) {
  const auto& config = row.config.expose();
  return describe(row, config, redacted_view(target_of(config), redact));
}

resolved_row resolve(const server_row& row, const json& evaluated,
                     const secret<environment>& host_env, const redactor& redact) {
  // From the config as written: what an expression gives may be a secret of no known shape.
  const auto& written = row.config.expose();
  resolved_row resolved{describe(row, evaluated, redacted_view(target_of(written), redact))};
  auto& problems = resolved.info.problems;
  auto is_valid = resolved.info.transport != transport::unknown;
  for (const auto& fault : check_evaluated(written, evaluated, redact)) {
    is_valid = is_valid && fault.severity != severity::error;
    auto is_known = std::ranges::any_of(row.problems, [&](const auto& known) {
      return known.cause.args == fault.cause.args &&
             (known.cause.code == fault.cause.code || known.cause.code == "override-key-missing");
    });
    if (!is_known)
      problems.push_back(locate(fault, row));
  }
  soften_if_disabled(problems, row.disabled.expose());
  if (!is_valid || !expressions_in(evaluated).empty())
    return resolved;
  auto launch = target_of(evaluated);
  launch.host_env = host_env;
  if (launch.transport == transport::http) {
    launch.headers = texts_of(member(evaluated, "headers"));
  } else {
    launch.env = texts_of(member(evaluated, "env"));
    launch.cwd = string_member(evaluated, "cwd");
  }
  resolved.launch = secret{std::move(launch)};
  return resolved;
}

} // namespace workbench
