#pragma once

#include "adapters/mcp/wire.hpp"
#include "config/dsh_traits.hpp"
#include "messages/launch.hpp"

namespace workbench::mcp {

/// An HTTP server as the host's `fetch` would address it.
struct endpoint {
  io::http_route route;
  io::header_map headers;
};

/// Applies Node's rules to a row's URL and headers, and to the host's TLS and proxy variables.
/// Fails where Node would send nothing.
boost::system::result<endpoint, failure> resolve_endpoint(const launch_config& launch,
                                                          const dsh_traits& host);

} // namespace workbench::mcp
