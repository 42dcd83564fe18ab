#pragma once

#include "messages/ports.hpp"

#include <memory>

namespace workbench {

class io_loop;

struct client_options {
  /// The host whose client it acts as.
  dsh_version dsh;
  /// Fills in `tool_info::schema`.
  bool keeps_schemas = false;
};

/// Our MCP client, on stdio and Streamable HTTP. Completions run on the loop's thread. Destroy it
/// after the loop has stopped and before the loop itself; that kills any process still running.
std::shared_ptr<server_port> make_mcp_client(io_loop& loop, client_options options = {});

struct http_peek_request {
  /// Gives the URL, the headers, and the TLS and proxy settings.
  secret<launch_config> launch;
  milliseconds timeout{0};
  std::stop_token stop;
  dsh_version dsh;
};

/// Not redacted: for tests of what it holds, never for display.
struct http_peek_reply {
  /// 0 when no response came.
  int status = 0;
  std::string content_type;
  std::string body_head;
};

/// One GET that asks for an event stream and gives up after the first event or 4 KiB. Follows no
/// redirect to another origin. May be called on any thread; completes once, on the loop's.
void http_peek(io_loop& loop, http_peek_request request,
               std::function<void(http_peek_reply)> on_reply);

} // namespace workbench
