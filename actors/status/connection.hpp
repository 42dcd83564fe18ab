#pragma once

#include "messages/host.hpp"

namespace workbench {

/// Folds one observation into the state of the host's connection. A pure function of both.
void observe(connection_state& connection, const host_observation& observation);

} // namespace workbench
