#pragma once

#include "messages/requests.hpp"

#include <array>
#include <string>

// How each value of an enumeration is spelled in JSON and in the codes of the message table.

namespace workbench {

template <class Enum, class... Names>
std::string spelled(Enum value, Names... names) {
  return std::array<const char*, sizeof...(names)>{names...}.at(static_cast<size_t>(value));
}

inline std::string name_of(transport value) {
  return spelled(value, "unknown", "stdio", "streamable-http");
}

inline std::string name_of(connection_status value) {
  return spelled(value, "unknown", "connecting", "connected", "waiting", "exhausted", "disposed");
}

inline std::string name_of(status_source value) {
  return spelled(value, "derived", "observed", "seam");
}

inline std::string name_of(verdict value) {
  return spelled(value, "ok", "unknown", "warning", "critical");
}

inline std::string name_of(severity value) {
  return spelled(value, "warning", "error");
}

inline std::string name_of(layer value) {
  return spelled(value, "bundle", "profile", "home", "patch");
}

inline std::string name_of(phase value) {
  return spelled(value, "start", "connect", "tls", "handshake", "listing", "request");
}

inline std::string name_of(write_state value) {
  return spelled(value, "unchanged", "previewed", "refused", "verified", "unverified", "pending");
}

inline std::string name_of(route value) {
  return spelled(value, "host", "direct", "second-copy");
}

} // namespace workbench
