#pragma once

#include "actors/journal/log_file.hpp"
#include "actors/plumbing.hpp"

namespace workbench {

/// `log` outlives the actor, so that the lock is held through a restart.
journal_actor spawn_journal(caf::actor_system& system, std::shared_ptr<log_file> log);

/// With an empty `folder`, the accepted tools are forgotten when the process ends.
tool_watch_actor spawn_tool_watch(caf::actor_system& system, const actor_options& options,
                                  std::filesystem::path folder);

} // namespace workbench
