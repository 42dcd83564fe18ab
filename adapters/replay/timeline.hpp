#pragma once

#include "messages/monitoring.hpp"
#include "messages/names.hpp"

#include <unordered_map>

namespace workbench {

/// Something that happened, in epoch ms.
struct moment {
  int64_t at = 0;
  /// Empty for what concerns no one server.
  safe_text server;
  notice what;
};

/// A time in which a server was `critical`.
struct outage {
  enum class ending { recovered, reconfigured, unobserved };

  int64_t from = 0;
  /// Absent while it lasts.
  std::optional<int64_t> to;
  ending ended_by = ending::recovered;
  std::string code;
  notice cause;
  /// The change to its config that came just before.
  std::optional<moment> config_change;
};

template <>
inline constexpr auto names_of<outage::ending> =
    spellings("recovered", "reconfigured", "unobserved");

struct server_history {
  /// The time in which its verdict was unknown, or nothing was observed, is in neither.
  int64_t up_ms = 0;
  int64_t down_ms = 0;
  std::vector<outage> outages;
};

/// The share of the observed time in which the server was up. Absent when none was observed.
std::optional<double> uptime_of(const server_history& server);

struct gap {
  int64_t from = 0;
  int64_t to = 0;
};

/// What the states that a log passes through add up to. It grows only when a state changes.
class timeline {
public:
  void follow(const status_update& update);

  /// Counts the time up to `at`.
  void finish(int64_t at);

  const std::vector<moment>& moments() const { return moments_; }
  const std::vector<gap>& gaps() const { return gaps_; }
  const server_history& history_of(const std::string& key) const { return tracks_.at(key).history; }
  bool has_host() const { return has_host_; }

private:
  struct track {
    server_history history;
    /// As it was when it last changed, before any of it was evaluated.
    std::optional<row_info> row;
    /// The process that reported `row`. Each counts generations anew.
    size_t process = 0;
    connection_status status = connection_status::unknown;
    workbench::verdict verdict = verdict::unknown;
    std::string code;
    int64_t since = 0;
    std::optional<moment> config_change;
    bool worked_since_change = false;
  };

  void begin_anew(const checkpoint& whole, int64_t at);
  void follow_rows(const rows_changed& change, int64_t at);
  void follow_state(const server_view& now, int64_t at);
  void note_config_change(track& server, moment change);
  void end_catching_up();
  static void count(track& server, int64_t at);
  static void leave_state(track& server, int64_t at, outage::ending why);

  std::unordered_map<std::string, track> tracks_;
  std::vector<moment> moments_;
  std::vector<gap> gaps_;
  /// What the host tells a new process of earlier times, of which only the outcome is news.
  std::map<std::string, std::pair<std::shared_ptr<const server_view>, int64_t>> catching_up_;
  size_t process_ = 0;
  /// How often this process has reported no rows.
  size_t empty_lists_ = 0;
  int64_t started_at_ = 0;
  std::optional<int64_t> last_at_;
  bool has_host_ = false;
};

} // namespace workbench
