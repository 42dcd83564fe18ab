#pragma once

#include "messages/events.hpp"

#include <filesystem>
#include <functional>

namespace workbench {

struct log_summary {
  /// The lines that were events.
  size_t events = 0;
  /// Epoch ms.
  int64_t first_at = 0;
  int64_t last_at = 0;
  /// The log goes on past the time that was asked for.
  bool goes_on = false;
  /// Nothing was observed between `last_at` and the next event.
  bool gap_follows = false;
  size_t damaged_lines = 0;
  std::vector<notice> warnings;
};

struct log_reading {
  /// Events later than this are left unread.
  std::optional<int64_t> until;
  /// Gets the events in batches. Of a server's run of repeated probes it gets only the last.
  std::function<void(std::vector<event>)> on_events;
  /// Gets the share of the bytes that has been read, from 0 to 1. May be empty.
  std::function<void(double)> on_progress;
};

/// Reads a log and its rotated files, oldest first.
outcome<log_summary> read_log(const std::filesystem::path& log, const log_reading& reading);

} // namespace workbench
