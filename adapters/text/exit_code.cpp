#include "adapters/text/render.hpp"

namespace workbench {

namespace {

int code_of(verdict value) {
  constexpr std::array codes{0, 1, 1, 2};
  return codes.at(static_cast<size_t>(value));
}

int code_of(const request& asked, const status_reply& status) {
  auto is_listing = std::holds_alternative<status_request>(asked);
  int worst = 0;
  for (const auto& problem : is_listing ? all_problems(status) : status.problems)
    worst = std::max(worst, problem.severity == severity::error ? 2 : is_listing ? 1 : 0);
  for (const auto& server : status.servers)
    if (!is_listing && server->state.row.enabled != false)
      worst = std::max(worst, code_of(server->assessment.verdict));
  return worst;
}

int code_of(const request& /*asked*/, const tools_reply& tools) {
  auto missing = static_cast<size_t>(
      std::ranges::count(tools.listings, nullptr, &tools_reply::listing::tools));
  return missing == 0 ? 0 : missing < tools.listings.size() ? 1 : 2;
}

int code_of(const request& /*asked*/, const call_reply& call) {
  return call.is_error ? 2 : 0;
}

int code_of(const request& /*asked*/, const browse_reply& /*browsed*/) {
  return 0;
}

int code_of(const request& /*asked*/, const unreachable_reply& /*failed*/) {
  return 2;
}

int code_of(const request& /*asked*/, const write_reply& written) {
  auto state = written.result.state;
  return state == write_state::refused                                 ? 2
         : state == write_state::pending || written.preview.leaves_out ? 1
                                                                       : 0;
}

int code_of(const request& /*asked*/, const report_reply& report) {
  if (const auto* found = std::get_if<lint_findings>(&report))
    return std::ranges::count(found->problems, severity::error, &config_problem::severity) > 0 ? 2
           : found->problems.empty()                                                           ? 0
                                                                                               : 1;
  const auto* exported = std::get_if<exported_servers>(&report);
  return exported != nullptr && exported->is_partial ? 1 : 0;
}

int code_of(const request& /*asked*/, const ack_reply& /*acknowledged*/) {
  return 0;
}

} // namespace

int exit_code(const request& asked, const reply& answered) {
  return std::visit([&](const auto& particular) { return code_of(asked, particular); }, answered);
}

} // namespace workbench
