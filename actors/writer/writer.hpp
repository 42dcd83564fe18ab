#pragma once

#include "actors/plumbing.hpp"
#include "config/layers.hpp"

namespace workbench {

/// `known` are layers that have been read already, and need no second parsing if they are the same.
writer_actor spawn_writer(caf::actor_system& system, const actor_options& options,
                          profile_location location, layer_stack known);

} // namespace workbench
