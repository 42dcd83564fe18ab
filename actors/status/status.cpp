#include "actors/status/status.hpp"

#include "actors/status/diagnose.hpp"
#include "messages/time.hpp"

namespace workbench {

namespace {

constexpr size_t events_per_checkpoint = 256;

struct status_state {
  std::shared_ptr<status_memory> memory;
  fleet now;
};

void record(status_state& state, event happened) {
  auto& memory = *state.memory;
  auto stamped = std::make_shared<const event>(std::move(happened));
  auto update = state.now.fold(stamped);
  // Remembered only once folded, so that an event that ends this actor cannot end the next.
  auto bulky = std::holds_alternative<rows_changed>(stamped->body) ||
               std::holds_alternative<host_tools_changed>(stamped->body);
  if (bulky || memory.since.size() >= events_per_checkpoint) {
    memory.checkpoint = state.now;
    memory.since.clear();
  } else {
    memory.since.push_back(std::move(stamped));
  }
  if (memory.on_update)
    memory.on_update(update);
}

status_actor::behavior_type status(status_actor::stateful_pointer<status_state> self,
                                   const std::shared_ptr<status_memory>& memory) {
  silence(self);
  self->state = {memory, memory->checkpoint};
  for (const auto& happened : memory->since)
    self->state.now.fold(happened);
  return {
      [self](event_body& body) {
        record(self->state, {++self->state.memory->last_seq, epoch_ms(), std::move(body)});
      },
      [self](recorded_events& batch) {
        for (auto& happened : batch.events)
          record(self->state, std::move(happened));
        batch.on_folded(done{});
      },
      [](const log_condition&) {},
      [](retry_log) {},
      [](const server_state& server) { return server_view{server, diagnose(server)}; },
      [self](get_status) { return self->state.now.status(); },
  };
}

} // namespace

status_actor spawn_status(caf::actor_system& system, std::shared_ptr<status_memory> memory) {
  return system.spawn(status, std::move(memory));
}

} // namespace workbench
