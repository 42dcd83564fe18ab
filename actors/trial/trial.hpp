#pragma once

#include "actors/plumbing.hpp"

namespace workbench {

trial_actor spawn_trial(caf::actor_system& system, const actor_options& options);

} // namespace workbench
