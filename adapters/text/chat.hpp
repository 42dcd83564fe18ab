#pragma once

#include "adapters/text/text_writer.hpp"
#include "messages/requests.hpp"

#include <string>

namespace workbench {

/// Everything known of one server and, if it cannot be changed here, where it can.
void write_server_in_host(text_writer& out, const server_view& server, bool with_phases);

/// A reply as `/mcp` shows it: plain lines, configured secrets masked, long results cut.
std::string render_for_chat(const request& asked, const reply& answered, const settings& options);

} // namespace workbench
