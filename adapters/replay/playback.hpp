#pragma once

#include "adapters/replay/log_reader.hpp"
#include "adapters/replay/recent_health.hpp"
#include "adapters/replay/timeline.hpp"
#include "messages/requests.hpp"

namespace workbench {

/// A log, played to its end or to the time that was asked for.
struct playback {
  log_summary summary;
  timeline history;
  recent_health recent;
  status_reply status;
  /// The time that `status` is of.
  int64_t at = 0;
  /// By key, the name of every server that was ever in the log.
  std::map<std::string, safe_text> names;
};

/// Feeds the log to actors of its own, and blocks until they are done. Sets `reading.on_events`.
outcome<playback> play_log(const std::filesystem::path& log, log_reading reading);

/// The keys and names of those that are there at the end, in their order, and then of those that
/// have been removed.
std::vector<std::pair<std::string, safe_text>> all_servers(const playback& played);

} // namespace workbench
