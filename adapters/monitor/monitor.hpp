#pragma once

#include "adapters/cli/invocation.hpp"

namespace workbench {

class console;

/// Probes the profile's servers until a signal arrives. Gives the exit code.
int run_monitor(const invocation& call, const environment& env);

/// Serves `actors` read-only on `listen` (`ADDR:PORT`) until a signal arrives, after printing the
/// listening line. Gives the exit code.
int serve_until_signal(console& actors, const std::string& listen, language lang);

} // namespace workbench
