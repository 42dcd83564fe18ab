#pragma once

#include "messages/row.hpp"

#include <filesystem>
#include <system_error>

namespace workbench {

/// The bytes of a config file. Reading stops just past the size limit, for the caller to refuse.
boost::system::result<std::string, std::error_code>
read_config_file(const std::filesystem::path& file);

/// The problem `file-unreadable`.
config_problem unreadable(std::error_code error, source_location where);

/// Where the event logs and the accepted tool lists of a profile are kept.
std::filesystem::path state_folder(const std::filesystem::path& home, const std::string& profile);

/// Absolute, without `.`, `..` or a trailing slash. Links stay as they are.
std::filesystem::path resolve_path(const std::filesystem::path& path);

} // namespace workbench
