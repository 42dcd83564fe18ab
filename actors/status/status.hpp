#pragma once

#include "actors/plumbing.hpp"
#include "actors/status/fold.hpp"

namespace workbench {

/// Outlives the actor, so that its successor starts where it ended.
struct status_memory {
  fleet checkpoint;
  std::vector<std::shared_ptr<const event>> since;
  uint64_t last_seq = 0;
  status_listener on_update;
};

status_actor spawn_status(caf::actor_system& system, std::shared_ptr<status_memory> memory);

} // namespace workbench
