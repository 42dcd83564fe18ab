#pragma once

#include "messages/json_tree.hpp"

// The host's client checks what a server sends, and drops all of it when one field is wrong. Each
// function gives the path of the first such field, or the empty text.

namespace workbench::mcp {

std::string misfit_in_handshake(const json_node& result);
std::string misfit_in_tool(const json_node& tool);

} // namespace workbench::mcp
