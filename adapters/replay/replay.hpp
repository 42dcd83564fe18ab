#pragma once

#include "adapters/cli/invocation.hpp"

namespace workbench {

/// Epoch ms from epoch ms, ISO 8601 (local time unless it names a zone), or the likes of `10m` ago.
std::optional<int64_t> parse_time(const std::string& text, int64_t now);

/// Shows or serves what an event log recorded. Gives the exit code.
int run_replay(const invocation& call, const environment& env);

} // namespace workbench
