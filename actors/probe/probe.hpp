#pragma once

#include "actors/plumbing.hpp"

namespace workbench {

probe_actor spawn_probe(caf::actor_system& system, const actor_options& options);

} // namespace workbench
