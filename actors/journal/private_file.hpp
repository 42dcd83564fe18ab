#pragma once

#include "platform/descriptor.hpp"

namespace workbench {

/// Opens or makes a file that only its owner can read, and the folders above it.
platform::descriptor open_private(const std::filesystem::path& file, int flags);

} // namespace workbench
