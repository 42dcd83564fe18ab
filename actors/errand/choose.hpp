#pragma once

#include "messages/requests.hpp"

// Which servers and tools a request means.

namespace workbench {

/// `all`, narrowed to the servers with these names or entry ids; untouched if there are none. Of
/// rows that share a name, an enabled one is meant.
outcome<status_reply> choose_servers(status_reply all, const std::vector<std::string>& names);

/// Whether `health` may probe the server without being asked to start a second copy of it.
bool is_safe_to_probe(const server_state& server);

/// The tools of the chosen servers whose name or description has every word of `search`.
tools_reply choose_tools(const status_reply& chosen, std::string_view search);

} // namespace workbench
