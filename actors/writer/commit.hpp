#pragma once

#include "actors/writer/verify.hpp"

namespace workbench {

struct commit_context {
  write_context planning;
  /// Empty outside dsh.
  host_look look_at_host;
};

/// Locks, checks the files again, backs up, writes and verifies. If the files have changed in a way
/// that alters the write, writes nothing and gives the new plan, which needs a new approval.
outcome<std::variant<write_result, planned_write>> commit_write(const planned_write& plan,
                                                                const commit_context& context);

} // namespace workbench
