#include "actors/supervisor.hpp"

#include "actors/probe/probe.hpp"
#include "actors/resources/resources.hpp"
#include "actors/roster/roster.hpp"
#include "actors/status/status.hpp"
#include "actors/trial/trial.hpp"
#include "actors/writer/writer.hpp"

namespace workbench {

namespace {

struct member_of_team {
  /// Spawns the actor and enters it in the directory.
  std::function<caf::actor()> start;
  caf::actor running;
};

struct supervisor_state {
  std::vector<member_of_team> members;
};

caf::behavior supervisor(caf::stateful_actor<supervisor_state>* self, supervisor_state initial) {
  silence(self);
  self->state = std::move(initial);
  for (const auto& member : self->state.members)
    self->monitor(member.running);
  self->set_down_handler([self](const caf::down_msg& down) {
    for (auto& member : self->state.members) {
      if (member.running.address() == down.source) {
        member.running = member.start();
        self->monitor(member.running);
      }
    }
  });
  self->set_exit_handler([self](const caf::exit_msg&) {
    for (const auto& member : self->state.members)
      self->send_exit(member.running, caf::exit_reason::user_shutdown);
    self->quit();
  });
  // An actor without a behaviour would end at once.
  return {[](done) {}};
}

} // namespace

caf::actor spawn_supervisor(caf::actor_system& system, supervisor_options options) {
  const auto& shared = options.actors;
  auto memory = std::make_shared<status_memory>(fleet{shared.host != nullptr});
  memory->on_update = options.on_update;
  auto book = std::make_shared<row_book>(options.profile.env);
  book->load(std::move(options.profile));

  supervisor_state team_state;
  auto hire = [&](auto role, auto spawn) {
    auto start = [=, &system] {
      auto handle = spawn(system, shared);
      shared.directory->enter(role, handle);
      return caf::actor_cast<caf::actor>(handle);
    };
    team_state.members.push_back({start, start()});
  };
  hire(&team::status, [=](auto& in, const auto&) { return spawn_status(in, memory); });
  const auto& location = options.location;
  hire(&team::roster, [=](auto& in, const auto& with) {
    return spawn_roster(in, with, book, with.host || with.monitor ? location : std::nullopt);
  });
  hire(&team::probe, spawn_probe);
  hire(&team::trial, spawn_trial);
  hire(&team::resources, spawn_resources);
  if (location)
    hire(&team::writer, [location, layers = options.layers](auto& in, const auto& with) {
      return spawn_writer(in, with, *location, layers);
    });
  hire(&team::adapter, options.spawn_adapter);
  return system.spawn(supervisor, std::move(team_state));
}

} // namespace workbench
