#pragma once

#include "adapters/mcp/client.hpp"

#include <memory>

namespace workbench {

/// The MCP client, which after a failed session looks closer at the config, the files and the
/// server's other addresses, and adds what it finds to `session_facts::clues`. A healthy session
/// reads no more files and sends no more requests. Its lifetime is that of `make_mcp_client`.
std::shared_ptr<server_port> make_inspecting_client(io_loop& loop, client_options options = {});

} // namespace workbench
