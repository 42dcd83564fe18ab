#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

namespace workbench::platform {

/// Gives the open file `to` the access list of `from`, or none if that has none. Without its access
/// list, a file's group bits would open it to its whole group.
bool copy_access_list(const std::filesystem::path& from, int to);

/// Locks a file that is open for writing, until it is closed. `errno` is `EAGAIN` when another has.
bool try_lock(int file);

/// Whether anyone has. Unlike trying, asking cannot keep out a writer that is starting.
bool is_locked(const std::filesystem::path& file);

/// A path at which this process alone can read `bytes` for as long as it runs. They never reach a
/// disk. Empty when the system has no room.
std::filesystem::path keep_in_memory(std::string_view bytes);

/// The change time in epoch ms, which unlike the modification time cannot be backdated, as package
/// managers do. 0 if the file is absent.
int64_t changed_at(const std::filesystem::path& file);

} // namespace workbench::platform
