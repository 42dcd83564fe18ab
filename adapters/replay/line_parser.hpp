#pragma once

#include "messages/events.hpp"

#include <string_view>

namespace workbench {

/// No clock gives a later time, and sums of such times cannot overflow.
inline constexpr int64_t latest_time = 253'402'300'799'999;

struct parsed_line {
  enum class kind { event, unknown_type, newer_version, too_deep, damaged };

  kind what = kind::damaged;
  int64_t version = 0;
  event happened;
  /// A probe whose tools are those of the last line that listed any.
  bool same_tools = false;
  /// A probe that passed.
  bool ok = false;
};

/// Takes any bytes. Every text in the event has been made printable.
parsed_line parse_line(std::string_view line);

} // namespace workbench
