#pragma once

#include "messages/facts.hpp"
#include "messages/host.hpp"
#include "messages/row.hpp"
#include "messages/tool.hpp"

#include <variant>

namespace workbench {

/// The whole list of rows, after any change to it.
struct rows_changed {
  std::vector<row_info> rows;
  /// Those that belong to no row.
  std::vector<config_problem> problems;
};

struct host_observed {
  std::string key;
  host_observation observation;
};

/// A change in the `mcp__*` tools that the host offers to the model.
struct host_tools_changed {
  /// New ones, and those whose definition changed.
  std::vector<tool_info> added;
  std::vector<std::string> removed;
};

struct probe_finished {
  std::string key;
  /// Of the config that was tested.
  uint64_t generation = 0;
  session_facts facts;
  /// Null unless the listing was completed.
  tool_list tools;
};

/// Never its arguments or its result.
struct trial_ran {
  std::string key;
  std::string public_name;
  bool ok = false;
};

struct config_written {
  std::string operation;
  safe_text server;
  source_location file;
};

using event_body =
    std::variant<rows_changed, host_observed, host_tools_changed, probe_finished, trial_ran, config_written>;

struct event {
  uint64_t seq = 0;
  /// Epoch ms.
  int64_t at = 0;
  event_body body;
};

} // namespace workbench
