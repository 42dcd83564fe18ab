#pragma once

#include "adapters/host/peer.hpp"
#include "messages/host.hpp"
#include "messages/ports.hpp"

#include <set>

namespace workbench {

/// The running dsh, reached through the plugin.
class plugin_port final : public host_port {
public:
  explicit plugin_port(plugin_peer& plugin) : plugin_{plugin} {}

  void execute(host_call call, completion<secret<json>> on_done) override;
  void restart(std::string entry_id, completion<done> on_done) override;

  /// The host's reasons for a refusal can quote these rows. Call it on the peer's thread.
  void learn_secrets(const std::vector<host_row>& rows);

private:
  /// Built on demand, since refusals are rare.
  redactor make_redactor() const;

  plugin_peer& plugin_;
  std::set<std::pair<std::string, std::string>> secrets_;
};

} // namespace workbench
