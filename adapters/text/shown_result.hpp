#pragma once

#include "messages/requests.hpp"

namespace workbench {

/// The result with the configured secrets masked, for a display that ends after `max_chars`.
/// Structured content loses whole values that lie beyond them, and stays longer than that.
json shown_result(const server_answer& answer, size_t max_chars);

} // namespace workbench
