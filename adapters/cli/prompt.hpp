#pragma once

#include "messages/requests.hpp"

// Questions to the person at the terminal. They are printed on stderr.

namespace workbench {

bool can_prompt();

/// No answer, or a stop, means no.
bool confirm(const std::string& question, const std::stop_token& stop);

/// If `answered` says that a catalog entry needs something, asks for it and adds it to `asked`.
/// Gives whether it did.
bool ask_for_missing(request& asked, const outcome<reply>& answered, language lang,
                     const std::stop_token& stop);

} // namespace workbench
