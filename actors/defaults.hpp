#pragma once

#include <chrono>
#include <cstddef>

namespace workbench::defaults {

/// How long an actor waits for one that only has to compute.
inline constexpr std::chrono::milliseconds answer_deadline{30'000};

/// Ample time for the supervisor to replace an actor.
inline constexpr std::chrono::milliseconds restart_pause{200};

/// How long past its own deadline a port may take to end a server's processes.
inline constexpr std::chrono::milliseconds port_grace{10'000};

/// A reconnect lasts as long as the host's first attempt, which may take a minute.
inline constexpr std::chrono::milliseconds restart_deadline{75'000};

/// How long a write waits for other processes' writes, and how long all of it may take.
inline constexpr std::chrono::milliseconds lock_deadline{60'000};
inline constexpr std::chrono::milliseconds commit_deadline{180'000};

/// How long a write waits for dsh's lock in all, and at a time, between which it can be cancelled.
inline constexpr std::chrono::milliseconds profile_lock_deadline{10'000};
inline constexpr std::chrono::milliseconds profile_lock_turn{500};

/// No answer within this time means no.
inline constexpr std::chrono::milliseconds approval_deadline{600'000};

/// Starting servers compete for the CPU, and too many at once would time each other out.
inline constexpr size_t stdio_probes_at_once = 32;
inline constexpr size_t http_probes_at_once = 256;

inline constexpr size_t requests_at_once = 256;

} // namespace workbench::defaults
