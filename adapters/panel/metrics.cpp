#include "adapters/panel/metrics.hpp"

#include "messages/names.hpp"
#include "version.hpp"

#include <fmt/format.h>

#include <set>
#include <unordered_set>

namespace workbench {

namespace {

std::string label(std::string_view name, std::string_view value) {
  auto text = fmt::format("{}=\"", name);
  for (char c : value) {
    if (c == '\\' || c == '"' || c == '\n')
      text += '\\';
    text += c == '\n' ? 'n' : c;
  }
  return text += '"';
}

double in_seconds(std::chrono::duration<double> time) {
  return time.count();
}

/// The `server` label of each row. Rows that share a name are told apart as `name#2` and so on,
/// and the name itself goes to one that is enabled.
std::vector<std::string> server_labels(const status_reply& status) {
  std::vector<std::string> labels(status.servers.size());
  std::unordered_set<std::string> taken;
  std::unordered_map<std::string_view, size_t> repeats;
  for (bool enabled : {true, false}) {
    for (size_t index = 0; index < labels.size(); ++index) {
      const auto& row = status.servers[index]->state.row;
      if (row.enabled.value_or(false) != enabled)
        continue;
      auto name = row.name.str();
      while (!taken.insert(name).second)
        name = fmt::format("{}#{}", row.name.str(), ++repeats[row.name.str()] + 1);
      labels[index] = label("server", name);
    }
  }
  return labels;
}

/// The samples of one metric, which the format wants together.
class family {
public:
  family(std::string_view name, std::string_view help)
      : name_{name}, text_{fmt::format("# HELP {0} {1}\n# TYPE {0} {2}\n", name, help,
                                       name.ends_with("_total") ? "counter" : "gauge")} {}

  template <class Number>
  family& add(std::string_view labels, Number value) {
    fmt::format_to(std::back_inserter(text_), "{}{}{}{} {}\n", name_, labels.empty() ? "" : "{",
                   labels, labels.empty() ? "" : "}", static_cast<double>(value));
    return *this;
  }

  const std::string& text() const { return text_; }

private:
  std::string_view name_;
  std::string text_;
};

struct server_metrics {
  family info{"mcp_server_info", "A configured server and its transport."};
  family enabled{"mcp_server_enabled", "Whether the server's row is enabled."};
  family verdict{"mcp_server_verdict", "The verdict on an enabled server."};
  family diagnosis{"mcp_server_diagnosis", "A diagnosis that holds for an enabled server."};
  family tools{"mcp_server_tools", "How many tools the server lists."};
  family tokens{"mcp_server_estimated_tokens", "What its tools cost in each model request."};
  family success{"mcp_probe_success", "Whether the last probe listed the server's tools."};
  family duration{"mcp_probe_duration_seconds", "How long the last probe took."};
  family phases{"mcp_probe_phase_duration_seconds", "How long each phase of the last probe took."};
  family time{"mcp_probe_timestamp_seconds", "When the last probe ended, in Unix time."};

  void add(const std::string& server, const server_view& view) {
    auto with = [&](auto name, const std::string& value) {
      return server + ',' + label(name, value);
    };
    const auto& row = view.state.row;
    info.add(with("transport", name_of(row.transport)), 1);
    if (row.enabled)
      enabled.add(server, *row.enabled);
    if (row.enabled == false)
      return;
    verdict.add(with("verdict", name_of(view.assessment.verdict)), 1);
    std::set<std::string_view> codes;
    for (const auto& found : view.assessment.diagnoses)
      if (codes.insert(found.code).second)
        diagnosis.add(with("code", found.code) + ',' + label("verdict", name_of(found.verdict)), 1);
    if (auto listed = known_tools(view.state)) {
      tools.add(server, listed->size());
      tokens.add(server, token_cost(*listed));
    }
    const auto& probe = view.state.probe;
    if (!probe)
      return;
    success.add(server, probe->facts.fault == fault::none);
    duration.add(server, in_seconds(probe->facts.took));
    time.add(server, in_seconds(milliseconds{probe->at}));
    std::map<phase, std::chrono::microseconds> by_phase;
    for (const auto& step : probe->facts.phases)
      by_phase[step.phase] += step.took;
    for (const auto& [step, took] : by_phase)
      phases.add(with("phase", name_of(step)), in_seconds(took));
  }

  std::string text() const {
    std::string all;
    for (const auto* one : {&info, &enabled, &verdict, &diagnosis, &tools, &tokens, &success,
                            &duration, &phases, &time})
      all += one->text();
    return all;
  }
};

std::string own_metrics(const status_reply& status, const monitor_health& health) {
  auto text = family{"mcp_monitor_build_info", "The version of mcp-workbench."}
                  .add(label("version", version), 1)
                  .text();
  auto add = [&](std::string_view name, auto value, std::string_view help) {
    text += family{name, help}.add("", value).text();
  };
  add("mcp_monitor_start_time_seconds", in_seconds(milliseconds{health.started_at}),
      "When the monitor started, in Unix time.");
  add("mcp_monitor_interval_seconds", in_seconds(health.interval),
      "The time between two probes of a server.");
  add("mcp_monitor_probes_total", health.probes, "Probes that have ended.");
  add("mcp_monitor_config_stale", std::ranges::any_of(status.problems, keeps_old_rows),
      "Whether an earlier config is kept because the files cannot be used.");
  add("mcp_monitor_log_failing", status.log_warning.has_value(),
      "Whether the event log is locked by another process or is losing lines.");
  add("mcp_monitor_dropped_lines_total", health.dropped_lines,
      "Lines that were dropped because standard output was blocked.");
  return text;
}

} // namespace

std::string render_metrics(const status_reply& status,
                           const std::optional<monitor_health>& health) {
  server_metrics servers;
  auto labels = server_labels(status);
  for (size_t index = 0; index < labels.size(); ++index)
    servers.add(labels[index], *status.servers[index]);
  return servers.text() + (health ? own_metrics(status, *health) : "");
}

} // namespace workbench
