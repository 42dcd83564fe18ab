#include "actors/plumbing.hpp"

namespace workbench {

caf::error to_error(notice cause) {
  return {1, caf::atom("notice"), caf::make_message(std::move(cause))};
}

notice to_notice(const caf::error& error) {
  if (error.context().match_elements<notice>())
    return error.context().get_as<notice>(0);
  return {error == caf::sec::request_timeout ? "internal-timeout" : "internal-error"};
}

void silence(caf::scheduled_actor* self) {
  self->set_default_handler(caf::drop);
  self->set_error_handler([](caf::scheduled_actor*, caf::error&) {});
  self->set_exception_handler(
      [](caf::scheduled_actor*, std::exception_ptr&) { return to_error({"internal-error"}); });
}

void report(const actor_options& options, event_body happened) {
  options.directory->for_status.put(std::move(happened));
  caf::anon_send(options.directory->find(&team::status), check_backlog{});
}

void report_news(directory& team_directory, host_news news) {
  team_directory.for_adapter.put(std::move(news));
  caf::anon_send(team_directory.find(&team::adapter), check_backlog{});
}

} // namespace workbench
