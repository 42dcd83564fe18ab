#pragma once

#include "actors/plumbing.hpp"
#include "config/profile.hpp"

namespace workbench {

struct supervisor_options {
  actor_options actors;
  /// Headless: its rows are the roster's. Embedded, only its environment counts.
  workbench::profile profile;
  /// Embedded: reads the files, for the lines that set the host's rows.
  std::function<std::optional<workbench::profile>()> read_files;
  /// The adapter lives in the layer above.
  std::function<adapter_actor(caf::actor_system&, const actor_options&)> spawn_adapter;
};

/// Starts the team, which is in the directory by the time this returns, and an actor that restarts
/// whoever dies. An exit message to that actor ends them all.
caf::actor spawn_supervisor(caf::actor_system& system, supervisor_options options);

} // namespace workbench
