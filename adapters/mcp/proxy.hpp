#pragma once

#include "adapters/io/url.hpp"
#include "config/dsh_traits.hpp"
#include "messages/launch.hpp"

// What the host makes of the proxy variables in its environment `env`.

namespace workbench::mcp {

/// The proxy through which it reaches `target`. Empty for a direct connection.
std::string proxy_for(const io::url& target, const environment& env, const dsh_traits& host);

/// As `child_environment`, with the proxy variables that the host adds for a stdio server.
environment server_environment(const launch_config& launch, const dsh_traits& host);

} // namespace workbench::mcp
