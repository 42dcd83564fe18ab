#pragma once

#include "messages/events.hpp"
#include "messages/server.hpp"

#include <functional>

namespace workbench {

/// What `monitor` probes, and how often.
struct monitor_plan {
  milliseconds interval{0};
  /// The stdio servers that are probed on the interval too.
  std::vector<std::string> stdio_names;
  bool all_stdio = false;
};

/// One event, and what it did to the servers.
struct status_update {
  std::shared_ptr<const event> happened;
  std::vector<std::shared_ptr<const server_view>> changed;
  std::vector<std::string> removed_keys;
};

/// Called on status's thread after each fold. It must not block.
using status_listener = std::function<void(const status_update&)>;

/// Called in the same way when the event log gets into trouble, and with nothing when that ends.
using log_listener = std::function<void(const std::optional<notice>&)>;

} // namespace workbench
