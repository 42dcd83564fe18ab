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
  void look_at_loader(completion<loader_state> on_done) override;

  /// Asks the user of the command `caller` whether to make a write.
  void approve(const std::string& caller, const write_preview& preview, language lang,
               const std::stop_token& stop, completion<done> on_done);

  /// The loader's rows, which the host's reasons for a refusal can quote. Call it on the peer's
  /// thread.
  void learn_rows(const std::vector<host_row>& rows);

private:
  /// Built on demand, since refusals are rare.
  redactor make_redactor() const;

  plugin_peer& plugin_;
  std::vector<host_row> rows_;
  std::set<std::pair<std::string, std::string>> secrets_;
};

} // namespace workbench
