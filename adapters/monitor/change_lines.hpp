#pragma once

#include "adapters/monitor/line_output.hpp"
#include "messages/monitoring.hpp"
#include "messages/requests.hpp"

#include <unordered_map>

namespace workbench {

/// Prints one line for each change, as text or as JSON. A probe that finds what the last one found
/// prints nothing.
class change_lines {
public:
  change_lines(language lang, bool as_json) : lang_{lang}, as_json_{as_json} {}

  void print(const std::string& line);
  void show(const status_update& update);
  /// `type` is its `type` in JSON.
  void show_notice(const char* type, const notice& what);
  void show_log_warning(const std::optional<notice>& warning);

  uint64_t dropped() const { return dropped_; }

private:
  void show_server(int64_t at, const server_view& server);
  void show_problems(int64_t at, const std::vector<config_problem>& problems);
  /// `more` holds further members for the JSON form.
  std::string notice_line(int64_t at, const char* type, const notice& what,
                          json more = json::object()) const;

  struct shown_server {
    safe_text name;
    /// Equal for two states unless the difference is worth a line.
    std::string summary;
  };

  language lang_;
  bool as_json_;
  line_output output_;
  std::unordered_map<std::string, shown_server> servers_;
  std::vector<config_problem> problems_;
  std::string log_warning_;
  uint64_t dropped_ = 0;
  uint64_t dropped_and_told_ = 0;
};

} // namespace workbench
