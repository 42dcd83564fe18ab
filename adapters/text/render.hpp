#pragma once

#include "adapters/text/blocks.hpp"
#include "messages/requests.hpp"

#include <string>

namespace workbench {

/// A reply as `/mcp` shows it: plain lines, configured secrets masked, long results cut.
std::string render_for_chat(const request& asked, const reply& answered, const settings& options);

/// 0 fine, 1 warning, 2 failed or critical, as monitoring plugins exit.
int exit_code(const request& asked, const reply& answered);

} // namespace workbench
