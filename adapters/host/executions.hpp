#pragma once

#include "messages/ports.hpp"

// What the plugin says of a call that it was asked to make through the host's tool pipeline.

namespace workbench {

/// Whether the tool itself produced this outcome, be it an error.
bool tool_answered(const json& execution);

/// The tool's value, or its error as an MCP result. Needs `tool_answered`.
json read_tool_answer(json execution);

/// Why the call was not made, the host did not let it run, or kept its result back.
notice read_refusal(const json& execution, const host_call& call, const redactor& redact);

} // namespace workbench
