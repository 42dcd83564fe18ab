#include "adapters/text/blocks.hpp"

#include "adapters/text/rounding.hpp"
#include "messages/names.hpp"

#include <fmt/format.h>

namespace workbench {

namespace {

constexpr size_t indent = 2;

void write_field(text_writer& out, const char* label, std::string_view value) {
  out.line(fmt::format("{} {}", out.paint({out.say({label}), tone::faint}), value), indent);
}

void write_connection(text_writer& out, const server_state& server) {
  const auto& connection = server.connection;
  write_field(out, "label-status",
              fmt::format("{} ({})", out.say({"status-" + name_of(connection.status)}),
                          out.say({"source-" + name_of(connection.source)})));
  if (auto tools = known_tools(server))
    write_field(out, "label-tools", std::to_string(tools->size()));
  if (connection.reconnects)
    write_field(out, "label-reconnects", std::to_string(*connection.reconnects));
  if (!connection.last_error.empty())
    write_field(out, "label-last-error", connection.last_error.one_line().str());
}

void write_if_managed(text_writer& out, const server_view& server) {
  if (server.state.row.is_managed)
    out.line(out.paint({out.say({"row-managed"}), tone::faint}), indent);
}

} // namespace

std::string describe_error(const notice& error, language lang) {
  auto text = translate(error, lang);
  if (error.args.contains("nearest"))
    text += '\n' + translate({"did-you-mean", error.args}, lang);
  return text;
}

cell verdict_cell(const text_writer& out, verdict value) {
  constexpr std::array tones{tone::good, tone::faint, tone::caution, tone::bad};
  return {out.say({"verdict-" + name_of(value)}), tones.at(static_cast<size_t>(value))};
}

safe_text format_ms(std::chrono::microseconds took) {
  auto ms = std::chrono::duration<double, std::milli>{took}.count();
  return safe_text::label(fmt::format("{:.{}f}", ms, ms < 10 ? 1 : 0));
}

void write_version(text_writer& out, const dsh_version& dsh) {
  out.line(
      out.paint({out.say({"dsh-" + name_of(dsh.source), {{"version", dsh.number}}}), tone::faint}));
}

void write_problems(text_writer& out, const std::vector<config_problem>& problems,
                    bool tells_harmless) {
  out.gap();
  for (const auto& problem : problems) {
    const auto& where = problem.where;
    auto severity = problem.severity;
    auto label = out.paint({out.say({"severity-" + name_of(severity)}),
                            severity == severity::error ? tone::bad : tone::caution});
    auto place = where.file.empty() ? "" : where.place().str() + ": ";
    auto line = fmt::format("{}{}: {}", place, label, out.say(told(problem)));
    if (problem.stops != impact::nothing || (tells_harmless && severity == severity::warning))
      line += fmt::format(" [{}]", out.say({"stops-" + name_of(problem.stops)}));
    out.line(line);
  }
}

std::vector<config_problem> all_problems(const status_reply& status) {
  auto problems = status.problems;
  for (const auto& server : status.servers)
    for (const auto& problem : server->state.row.problems)
      // In the host, the files and the loader's row can both have it.
      if (!server->state.host_tools || std::ranges::count(status.problems, problem) == 0)
        problems.push_back(problem);
  return problems;
}

void write_diagnoses(text_writer& out, const server_view& server) {
  for (const auto& found : server.assessment.diagnoses) {
    auto code = out.paint({found.code, verdict_cell(out, found.verdict).tone});
    out.line(fmt::format("[{}] {}", code, out.say(found.cause)), indent);
    for (const auto& evidence : found.evidence)
      out.line(out.say(evidence), 3 * indent);
    out.line(fmt::format("{} {}", out.say({"label-advice"}), out.say(found.advice)), 2 * indent);
    if (found.fix)
      out.line(fmt::format("{} {}", out.say({"label-fix"}), out.say(*found.fix)), 2 * indent);
  }
}

void write_probe(text_writer& out, const server_view& server, bool with_phases) {
  if (!server.state.probe)
    return;
  const auto& [at, facts, tools] = *server.state.probe;
  notice summary{facts.fault == fault::none ? "probe-passed" : "probe-failed",
                 {{"ms", format_ms(facts.took)},
                  {"count", safe_text{tools ? tools->size() : 0}},
                  {"version", facts.protocol_version}}};
  write_field(out, "label-probe", out.say(summary));
  if (!with_phases)
    return;
  std::vector<std::string> phases;
  phases.reserve(facts.phases.size());
  for (const auto& [phase, took] : facts.phases)
    phases.push_back(
        fmt::format("{} {} ms", out.say({"step-" + name_of(phase)}), format_ms(took).str()));
  if (!phases.empty())
    write_field(out, "label-phases", fmt::format("{}", fmt::join(phases, ", ")));
  if (!facts.server_info.empty())
    write_field(out, "label-server", facts.server_info.one_line().str());
}

void write_server(text_writer& out, const server_view& server, bool with_phases) {
  const auto& row = server.state.row;
  out.gap();
  auto state = row.enabled == false ? cell{out.say({"row-disabled"}), tone::faint}
                                    : verdict_cell(out, server.assessment.verdict);
  out.line(fmt::format("{}: {}", out.paint({row.name.str(), tone::strong}), out.paint(state)));
  write_field(out, "label-target",
              fmt::format("{} ({})", row.target.one_line().str(), name_of(row.transport)));
  if (row.declared_at)
    write_field(
        out, "label-row",
        fmt::format("{} ({})", row.declared_at->place().str(), safe_text::label(row.key).str()));
  if (!row.preset.empty())
    write_field(out, "label-preset", row.preset.str());
  if (row.configured_at && row.configured_at != row.declared_at)
    write_field(out, "label-config", row.configured_at->place().str());
  if (server.state.host_tools && row.enabled != false)
    write_connection(out, server.state);
  write_probe(out, server, with_phases);
  write_if_managed(out, server);
  write_diagnoses(out, server);
}

void write_unreachable(text_writer& out, const server_view& server) {
  out.line(out.say({server.state.host_tools ? "unavailable-in-host" : "server-unreachable",
                    {{"server", server.state.row.name}}}));
  write_if_managed(out, server);
  write_diagnoses(out, server);
}

void write_preview_of(text_writer& out, const write_preview& preview) {
  if (!preview.fragment.empty()) {
    out.line(out.say({"preview-" + preview.operation,
                      {{"server", preview.server}, {"file", preview.file.file}}}));
    out.gap();
    out.line(preview.fragment.str(), 2 * indent);
    out.gap();
  }
  for (const auto& note : preview.notes)
    out.line(
        fmt::format("{} {}", out.paint({out.say({"label-note"}), tone::caution}), out.say(note)));
  out.gap();
}

void write_outcome(text_writer& out, const write_reply& written) {
  const auto& [state, cause, backup, tested] = written.result;
  if (cause)
    out.line(out.say(*cause));
  else if (state == write_state::unchanged)
    out.line(
        out.say({"unchanged-" + written.preview.operation, {{"server", written.preview.server}}}));
  else
    out.line(out.say({"written-" + name_of(state), {{"server", written.preview.server}}}));
  if (tested) {
    write_probe(out, *tested, false);
    write_diagnoses(out, *tested);
  }
  if (!backup.empty())
    out.line(out.say({"written-backup", {{"file", backup}}}));
}

void write_acknowledged(text_writer& out, const ack_reply& acknowledged) {
  out.line(out.say({acknowledged.accepted.empty() ? "ack-nothing" : "ack-done",
                    {{"server", acknowledged.server}}}));
  for (const auto& change : acknowledged.accepted)
    out.line(out.say(told(change)), 2);
}

std::string describe_route(const text_writer& out, const server_answer& answer) {
  auto way = out.say({"route-" + name_of(answer.route),
                      {{"server", answer.server}, {"ms", safe_text{answer.took.count()}}}});
  return may_be_rounded(answer) ? way + '\n' + out.say({"content-rounded"}) : way;
}

} // namespace workbench
