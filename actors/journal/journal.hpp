#pragma once

#include "actors/journal/log_file.hpp"
#include "actors/plumbing.hpp"

namespace workbench {

/// `log` outlives the actor, so that the lock is held through a restart.
journal_actor spawn_journal(caf::actor_system& system, const actor_options& options,
                            std::shared_ptr<log_file> log);

} // namespace workbench
