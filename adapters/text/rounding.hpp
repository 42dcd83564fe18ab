#pragma once

#include "messages/requests.hpp"

// dsh is JavaScript, whose numbers lose digits past 2^53. Ours do past 64 bits.

namespace workbench {

bool host_would_round(const json& value);

bool may_be_rounded(const server_answer& answer);

} // namespace workbench
