#pragma once

#include "messages/requests.hpp"

#include <string>

namespace workbench {

/// A reply as `/mcp` shows it: plain lines, configured secrets masked, long results cut.
std::string render_for_chat(const request& asked, const reply& answered, const settings& options);

} // namespace workbench
