#include "adapters/text/chat.hpp"

#include "actors/errand/choose.hpp"
#include "adapters/text/blocks.hpp"
#include "adapters/text/content.hpp"
#include "adapters/text/reports.hpp"
#include "adapters/text/shown_result.hpp"
#include "messages/names.hpp"

#include <fmt/format.h>

namespace workbench {

namespace {

constexpr size_t target_chars = 100;
constexpr size_t error_chars = 200;
constexpr size_t description_chars = 200;
constexpr size_t unconfigured_names = 10;

struct chat {
  const request& asked;
  const settings& options;
  text_writer out;
};

std::string listing_line(const text_writer& out, const server_view& server) {
  const auto& row = server.state.row;
  const auto& connection = server.state.connection;
  std::vector<std::string> parts{"- " + row.name.str(), name_of(row.transport),
                                 row.target.one_line().head(target_chars).str()};
  if (!row.preset.empty())
    parts.push_back(
        out.say({"row-of-preset", {{"preset", row.preset}, {"key", safe_text::label(row.key)}}}));
  else if (row.is_managed)
    parts.push_back(out.say({"row-of-manager"}));
  if (row.enabled == false) {
    parts.push_back(out.say({"row-disabled"}));
    return fmt::format("{}", fmt::join(parts, " | "));
  }
  if (auto tools = known_tools(server.state))
    parts.push_back(out.say({"count-tools", {{"count", safe_text{tools->size()}}}}));
  parts.push_back(fmt::format("{} ({})", out.say({"status-" + name_of(connection.status)}),
                              out.say({"source-" + name_of(connection.source)})));
  parts.push_back(
      fmt::format("{} {}", out.say({"label-reconnects"}),
                  connection.reconnects ? std::to_string(*connection.reconnects) : "?"));
  if (const auto& found = server.assessment.diagnoses; !found.empty())
    parts.push_back(fmt::format("{}: {} [{}]", verdict_cell(out, server.assessment.verdict).text,
                                safe_text::label(out.say(found.front().cause)).str(),
                                found.front().code));
  if (!connection.last_error.empty())
    parts.push_back(fmt::format("{} {}", out.say({"label-last-error"}),
                                connection.last_error.one_line().head(error_chars).str()));
  return fmt::format("{}", fmt::join(parts, " | "));
}

void write_unconfigured(text_writer& out, const std::vector<tool_info>& tools) {
  if (tools.empty())
    return;
  out.gap();
  out.line(out.say({"heading-unconfigured", {{"count", safe_text{tools.size()}}}}));
  for (size_t index = 0; index < std::min(tools.size(), unconfigured_names); ++index)
    out.line(tools[index].public_name, 2);
  if (tools.size() > unconfigured_names)
    out.line("…", 2);
}

void write_listing(text_writer& out, const status_reply& status) {
  out.line(out.say({status.servers.empty() ? "no-servers" : "heading-servers",
                    {{"count", safe_text{status.servers.size()}}}}));
  for (const auto& server : status.servers)
    out.line(listing_line(out, *server));
  write_unconfigured(out, status.unconfigured_tools);
}

void write_shared(text_writer& out, const safe_text& shared) {
  out.line(out.say({shared.empty() ? "share-nothing" : "share-done"}));
  out.gap();
  out.line(shared.str());
}

void write(chat& to, const status_reply& status) {
  const auto* listing = std::get_if<status_request>(&to.asked);
  const auto* health = std::get_if<health_request>(&to.asked);
  if (health != nullptr && health->shares)
    return write_shared(to.out, status.shared);
  auto is_health_of_all = health != nullptr && health->servers.empty();
  auto is_listing = is_health_of_all || (listing != nullptr && !listing->server);
  if (is_listing)
    write_listing(to.out, status);
  for (const auto& server : status.servers)
    if (!is_listing || (is_health_of_all && !server->assessment.diagnoses.empty()))
      write_server_in_host(to.out, *server, !is_listing);
  write_problems(to.out, all_problems(status));
  if (status.log_warning) {
    to.out.gap();
    to.out.line(to.out.say(*status.log_warning));
  }
  if (is_listing && status.dsh && status.dsh->source == version_source::running) {
    to.out.gap();
    to.out.line("dsh " + status.dsh->number.str());
  }
}

void write_tool_lines(text_writer& out, const std::vector<tool_info>& tools) {
  for (const auto& tool : tools) {
    auto about = tool.description.one_line().head(description_chars);
    out.line(fmt::format("- {}{}{}", tool.public_name, about.empty() ? "" : " — ", about.str()));
  }
}

void write(chat& to, const tools_reply& found) {
  auto& out = to.out;
  for (const auto& [server, tools] : found.listings) {
    out.gap();
    auto count = tools ? tools->size() : 0;
    out.line(out.say(
        {"heading-tools", {{"server", server->state.row.name}, {"count", safe_text{count}}}}));
    if (count == 0)
      write_diagnoses(out, *server);
    else
      write_tool_lines(out, *tools);
  }
  if (!found.unconfigured_tools.empty()) {
    out.gap();
    out.line(
        out.say({"heading-unconfigured", {{"count", safe_text{found.unconfigured_tools.size()}}}}));
    write_tool_lines(out, found.unconfigured_tools);
  } else if (found.listings.empty()) {
    out.line(out.say({"no-enabled-servers"}));
  }
  if (!std::get<tools_request>(to.asked).server && !found.listings.empty())
    write_token_costs(out, found);
}

void write_result(chat& to, const server_answer& answer, const std::string& exact) {
  auto limit = to.options.trial_max_result_chars;
  auto [text, is_cut] = excerpt_of(exact, answer.redact, limit);
  to.out.line(text.empty() ? to.out.say({"content-empty"}) : text);
  to.out.gap();
  if (is_cut)
    to.out.line(to.out.say(over_limit("content-cut", limit)));
  to.out.line(describe_route(to.out, answer));
}

void write(chat& to, const call_reply& call) {
  if (call.is_error)
    to.out.line(to.out.say({"tool-failed", {{"tool", safe_text::label(call.public_name)}}}));
  auto masked = shown_result(call.answer, to.options.trial_max_result_chars);
  write_result(to, call.answer, call_result_text(to.out, masked));
}

void write(chat& to, const browse_reply& browsed) {
  auto masked = browsed.answer.redact.mask_values(browsed.answer.result.expose());
  write_result(to, browsed.answer, browse_result_text(to.out, browsed.kind, masked));
}

void write(chat& to, const unreachable_reply& failed) {
  write_unreachable(to.out, *failed.server);
}

void write(chat& to, const write_reply& written) {
  write_preview_of(to.out, written.preview);
  write_outcome(to.out, written);
}

void write(chat& to, const report_reply& report) {
  write_report(to.out, report);
}

void write(chat& to, const ack_reply& acknowledged) {
  write_acknowledged(to.out, acknowledged);
}

} // namespace

void write_server_in_host(text_writer& out, const server_view& server, bool with_phases) {
  write_server(out, server, with_phases);
  // `write_server` says as much of a server of dsh's manager.
  if (auto elsewhere = edited_elsewhere(server.state.row);
      elsewhere && !server.state.row.is_managed)
    out.line(out.say(*elsewhere), 2);
}

std::string render_for_chat(const request& asked, const reply& answered, const settings& options) {
  chat to{asked, options, text_writer{options.output_language}};
  std::visit([&](const auto& particular) { write(to, particular); }, answered);
  auto text = to.out.take();
  text.erase(text.find_last_not_of('\n') + 1);
  return text;
}

} // namespace workbench
