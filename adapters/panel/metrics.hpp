#pragma once

#include "messages/requests.hpp"

namespace workbench {

/// The monitor's own figures.
struct monitor_health {
  /// Epoch ms.
  int64_t started_at = 0;
  milliseconds interval{0};
  uint64_t probes = 0;
  uint64_t dropped_lines = 0;
};

/// Prometheus's text format. `health` is absent where nothing probes, as in a replay.
std::string render_metrics(const status_reply& status, const std::optional<monitor_health>& health);

} // namespace workbench
