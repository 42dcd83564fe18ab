#pragma once

#include "adapters/panel/http_server.hpp"
#include "adapters/panel/metrics.hpp"
#include "messages/monitoring.hpp"

namespace workbench {

class console;

/// What the API may do: show the servers, as in a replay; read files too; or anything.
enum class api_scope { status, reading, actions };

struct panel_options {
  /// Its language and its limit on results.
  workbench::settings settings;
  api_scope scope = api_scope::status;
  /// Empty where nothing probes.
  std::function<monitor_health()> health;
};

/// Whether a call comes from our own page or from no page at all. A name in `Host` could be one
/// that a web page has pointed at us, so only our addresses, `localhost` and `machine_name` pass.
bool is_own_origin(const http_call& call, std::string_view machine_name);

/// `/metrics`, `/healthz`, `/api` and `/events`. It lives on its context's thread.
class panel final : http_site {
public:
  panel(std::shared_ptr<boost::asio::io_context> context, panel_options options);

  /// Gives the line that tells the address and the token.
  outcome<std::string> listen(const std::string& where);

  /// Before the context runs.
  void attach(console& actors) { actors_ = &actors; }

  /// Tells the readers of `/events`.
  void publish(const status_update& update);

private:
  std::optional<http_answer> screen(const http_call& call) const override;
  bool serve(const http_call& call, http_responder respond) override;
  http_answer refusal(unsigned status, const notice& cause) const override;

  bool has_token(const http_call& call) const;
  void serve_api(const http_call& call, const http_responder& respond);
  void ask(request asked, request_context context, const http_responder& respond,
           std::function<http_answer(const reply&)> render);

  panel_options options_;
  console* actors_ = nullptr;
  std::string token_;
  /// Set only when we were told to listen beyond loopback.
  std::optional<std::string> machine_name_;
  http_server server_;
};

} // namespace workbench
