#pragma once

#include "messages/tool.hpp"

namespace workbench {

/// How the tools that were `seen` differ, in a form for a person to approve.
std::vector<tool_change> compare_tools(const std::vector<tool_info>& accepted,
                                       const std::vector<tool_info>& seen);

} // namespace workbench
