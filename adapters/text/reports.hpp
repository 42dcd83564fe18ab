#pragma once

#include "adapters/text/text_writer.hpp"
#include "messages/requests.hpp"

namespace workbench {

void write_report(text_writer& out, const report_reply& report);

/// What the listed tools cost the model: for each server if there are several, and in all.
void write_token_costs(text_writer& out, const tools_reply& found);

/// A catalog entry's command line or URL.
safe_text target_of(const catalog_entry& entry);

std::string description_of(const catalog_entry& entry, language lang);

} // namespace workbench
