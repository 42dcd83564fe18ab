#pragma once

#include "platform/descriptor.hpp"

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>

namespace workbench::platform {

/// A file that holds a process id and a newline, and is a lock by being there. The id is that of a
/// child whose one job is to remove the file if this process dies, even by SIGKILL. While that
/// child lives nobody takes the lock over, so it cannot remove a successor's.
class pid_file {
public:
  /// On failure, `errno` says why: `EEXIST` when there is such a file.
  static std::optional<pid_file> create(const std::filesystem::path& file);

  pid_file(pid_file&& other) noexcept;
  pid_file& operator=(pid_file&&) = delete;
  ~pid_file();

private:
  pid_file(pid_t keeper, descriptor lifeline) : keeper_{keeper}, lifeline_{std::move(lifeline)} {}

  pid_t keeper_;
  descriptor lifeline_;
  /// Empty until it has been made.
  std::filesystem::path file_;
};

/// Whether it is certain that there is no such process.
bool has_exited(pid_t process);

/// The file name of the program that a process runs, or empty when that cannot be seen.
std::string program_of(pid_t process);

} // namespace workbench::platform
