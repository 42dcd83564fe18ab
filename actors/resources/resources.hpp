#pragma once

#include "actors/plumbing.hpp"

namespace workbench {

resources_actor spawn_resources(caf::actor_system& system, const actor_options& options);

} // namespace workbench
