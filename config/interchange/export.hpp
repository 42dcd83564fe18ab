#pragma once

#include "config/profile.hpp"
#include "messages/interchange.hpp"

namespace workbench {

/// The rows as other clients write them, with `${VAR}` for each secret. Evaluates nothing.
exported_servers export_servers(const profile& composed, const redactor& redact);

} // namespace workbench
