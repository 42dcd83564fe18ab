#pragma once

#include "messages/requests.hpp"

namespace workbench {

/// A reply as the one JSON document that `--json` prints. Messages are in `lang`.
json to_document(const reply& answered, language lang);

/// One of the `servers` of such a document.
json to_document(const server_view& server, language lang);

json to_document(const notice& error, language lang);

} // namespace workbench
