#pragma once

#include "actors/plumbing.hpp"

namespace workbench {

/// The actor ends once it has answered.
errand_actor spawn_errand(caf::actor_system& system, const actor_options& options);

} // namespace workbench
