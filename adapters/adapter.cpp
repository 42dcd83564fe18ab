#include "adapters/adapter.hpp"

#include "actors/errand/errand.hpp"

#include <set>

namespace workbench {

namespace {

struct adapter_state {
  actor_options options;
  /// Absent until the roster has been asked: outside text must wait for it.
  std::optional<redactor> redact;
  std::set<errand_actor> errands;

  ~adapter_state() {
    for (const auto& errand : errands)
      caf::anon_send_exit(errand, caf::exit_reason::user_shutdown);
  }
};

using adapter_self = adapter_actor::stateful_pointer<adapter_state>;

/// Awaiting holds every later message back, so none is handled with an outdated redactor.
template <class Message>
void renew_redactor(adapter_self self, Message message) {
  self->request(self->state.options.directory->find(&team::roster), defaults::answer_deadline,
                std::move(message))
      .await([self](const redactor& redact) { self->state.redact = redact; },
             [self](const caf::error&) { self->state.redact.reset(); });
}

void start_errand(adapter_self self, user_request& from_user) {
  pending<reply> answer{std::move(from_user.on_reply)};
  auto& errands = self->state.errands;
  if (errands.size() >= defaults::requests_at_once)
    return answer(notice{"too-busy", {{"limit", safe_text{defaults::requests_at_once}}}});
  auto errand = spawn_errand(self->system(), self->state.options);
  errands.insert(errand);
  auto finish = [=, &errands](outcome<reply> result) {
    errands.erase(errand);
    answer(std::move(result));
  };
  // Each step of an errand has a deadline of its own.
  self->request(errand, caf::infinite, std::move(from_user.asked), std::move(from_user.context))
      .then([=](reply& answered) { finish(std::move(answered)); },
            [=](const caf::error& error) { finish(to_notice(error)); });
}

host_tools_changed redacted(host_tools& change, const redactor& redact) {
  host_tools_changed result{.removed = std::move(change.removed)};
  result.added.reserve(change.added.size());
  for (auto& tool : change.added) {
    result.added.push_back(describe_tool(safe_text::label(tool.public_name).str(), "",
                                         tool.description, tool.schema, redact));
    result.added.back().schema = secret{std::move(tool.schema)};
  }
  return result;
}

adapter_actor::behavior_type adapter(adapter_self self, const actor_options& options) {
  silence(self);
  auto& state = self->state;
  state.options = options;
  if (options.host)
    renew_redactor(self, get_redactor{});
  return {
      [self](user_request& from_user) { start_errand(self, from_user); },
      [self](host_rows& rows) { renew_redactor(self, std::move(rows)); },
      [&state](host_tools& change) {
        if (state.redact)
          report(state.options, redacted(change, *state.redact));
      },
      [&state](const host_event& seen) {
        if (state.redact)
          report(state.options, host_observed{seen.entry_id, seen.translate(*state.redact)});
      },
  };
}

} // namespace

adapter_actor spawn_adapter(caf::actor_system& system, const actor_options& options) {
  return system.spawn(adapter, options);
}

} // namespace workbench
