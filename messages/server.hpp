#pragma once

#include "messages/facts.hpp"
#include "messages/host.hpp"
#include "messages/row.hpp"
#include "messages/tool.hpp"

namespace workbench {

struct probe_record {
  /// When it finished, in epoch ms.
  int64_t at = 0;
  session_facts facts;
  /// Null unless the listing was completed.
  tool_list tools;
};

/// Everything known of one server.
struct server_state {
  row_info row;
  connection_state connection;
  /// What the host offers to the model. Null when there is no host to ask.
  tool_list host_tools;
  /// The latest probe of the present config, or null.
  std::shared_ptr<const probe_record> probe;
  /// When a probe last found nothing listening where the host had connected, in epoch ms, or 0.
  int64_t last_seen_down_at = 0;
  /// How its tools differ from those that were accepted.
  std::vector<tool_change> tool_changes;
};

/// What the host has, or without a host what the last probe listed. Null when neither is known.
inline tool_list known_tools(const server_state& server) {
  return server.host_tools || !server.probe ? server.host_tools : server.probe->tools;
}

/// From best to worst. `critical` means that the host cannot use the server.
enum class verdict { ok, unknown, warning, critical };

struct diagnosis {
  std::string code;
  workbench::verdict verdict = verdict::critical;
  notice cause;
  /// What to do about it.
  notice advice;
  std::vector<notice> evidence;
  /// Its code names the operation that would mend the cause. It carries no values from the config.
  std::optional<notice> fix;
};

struct assessment {
  workbench::verdict verdict = verdict::unknown;
  /// Root cause first.
  std::vector<diagnosis> diagnoses;
};

/// What a user sees of one server.
struct server_view {
  server_state state;
  workbench::assessment assessment;
};

} // namespace workbench
