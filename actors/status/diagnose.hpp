#pragma once

#include "messages/server.hpp"

namespace workbench {

/// Explains what is known of a server, and predicts whether the host can use it. A pure function.
assessment diagnose(const server_state& server);

} // namespace workbench
