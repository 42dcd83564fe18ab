#pragma once

#include "actors/plumbing.hpp"
#include "actors/roster/book.hpp"

namespace workbench {

/// Reads the profile's files, for the lines that set the host's rows.
using profile_reader = std::function<std::optional<profile>()>;

/// `book` outlives the actor, so that its successor starts where it ended.
roster_actor spawn_roster(caf::actor_system& system, const actor_options& options,
                          std::shared_ptr<roster_book> book, profile_reader read_files);

} // namespace workbench
