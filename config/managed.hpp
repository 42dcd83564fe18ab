#pragma once

#include "config/compose.hpp"

// The servers of dsh's own MCP manager.

namespace workbench {

/// A row for each of `config.servers` of the manager's entry, whose `disabled` values are given.
std::vector<server_row> managed_rows(const loader_entry& manager, const json& disabled);

/// Whether a text in `value` has a `${credential:X}` or `${env:X}`, which the manager fills in.
bool holds_template(const json& value);

} // namespace workbench
