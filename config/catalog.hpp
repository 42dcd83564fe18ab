#pragma once

#include "messages/settings.hpp"
#include "messages/write.hpp"

namespace workbench {

/// The built-in servers, with `overlay` on top: a known id replaces, a new one is added.
std::vector<catalog_entry> catalog_with(const std::vector<catalog_entry>& overlay);

/// `edit` completed to the entry `id`. Its command line is further arguments. A variable that the
/// entry needs and `edit` lacks is forwarded if `env` has it. Fails with `catalog-needs-argument`,
/// `catalog-needs-env` or `catalog-needs-header` when something must still be asked for.
outcome<server_edit> complete_from_catalog(const std::vector<catalog_entry>& catalog,
                                           const std::string& id, server_edit edit,
                                           const environment& env);

} // namespace workbench
