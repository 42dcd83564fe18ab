#pragma once

#include "messages/redactor.hpp"

#include <functional>

namespace workbench {

/// The lines of a text, without their ends.
std::vector<std::string_view> lines_of(std::string_view text);

/// The lines that differ, under `@@ line` headings, each through `mask`.
safe_text line_diff(std::string_view before, std::string_view after,
                    const std::function<safe_text(std::string_view)>& mask);

/// A line of a file that could not be parsed, so that its secrets are not known. Only the keys stay,
/// and the values that are never secret.
safe_text mask_unknown_line(std::string_view line, const redactor& redact);

} // namespace workbench
