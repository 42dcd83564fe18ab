#pragma once

#include <filesystem>

namespace workbench::io {

/// Gives the open file `to` the access list of `from`, or none if that has none. Without its access
/// list, a file's group bits would open it to its whole group.
bool copy_access_list(const std::filesystem::path& from, int to);

/// Whether some process holds an `flock` on the file. It is told from the kernel's list, since
/// trying the lock could keep out a writer that is starting.
bool is_locked(const std::filesystem::path& file);

} // namespace workbench::io
