#include "platform/pid_file.hpp"

#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <charconv>
#include <csignal>

namespace workbench::platform {

namespace fs = std::filesystem;

namespace {

/// Runs after a fork in a process with threads, so it allocates nothing.
[[noreturn]] void keep(const char* file, int lifeline) {
  dup2(lifeline, STDIN_FILENO);
  // Copies of the parent's sockets and pipes would keep them open.
  syscall(SYS_close_range, 1, ~0U, 0);
  std::array<char, 16> text{};
  std::ignore = read(STDIN_FILENO, text.data(), 1);
  pid_t holder = 0;
  if (read(open(file, O_RDONLY | O_NONBLOCK), text.data(), text.size()) > 0)
    std::from_chars(text.begin(), text.end(), holder);
  if (holder == getpid())
    unlink(file);
  _exit(0);
}

/// What ends the parent, from the terminal or by its group, must not end the keeper.
pid_t start_keeper(const fs::path& file, int their_end, int our_end) {
  sigset_t all;
  sigset_t former;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &former);
  auto keeper = fork();
  if (keeper == 0) {
    close(our_end);
    keep(file.c_str(), their_end);
  }
  pthread_sigmask(SIG_SETMASK, &former, nullptr);
  if (keeper > 0)
    setpgid(keeper, keeper);
  return keeper;
}

bool fill(const descriptor& opened, const fs::path& file, std::string_view text) {
  // What root makes, the folder's owner must be able to read.
  if (struct stat folder{}; geteuid() == 0 && stat(file.parent_path().c_str(), &folder) == 0)
    std::ignore = fchown(opened.get(), folder.st_uid, folder.st_gid);
  return write_whole(opened.get(), text) && fsync(opened.get()) == 0;
}

/// A lock without an id is never taken over, so where the file system allows, the file gets its
/// name only once it has its text.
bool create_whole(const fs::path& file, std::string_view text) {
  if (auto nameless = open_file(file.parent_path(), O_WRONLY | O_TMPFILE)) {
    if (!fill(nameless, file, text))
      return false;
    auto handle = "/proc/self/fd/" + std::to_string(nameless.get());
    if (linkat(AT_FDCWD, handle.c_str(), AT_FDCWD, file.c_str(), AT_SYMLINK_FOLLOW) == 0)
      return true;
  }
  auto named = open_file(file, O_WRONLY | O_CREAT | O_EXCL);
  if (!named || fill(named, file, text))
    return static_cast<bool>(named);
  auto reason = errno;
  unlink(file.c_str());
  errno = reason;
  return false;
}

} // namespace

std::optional<pid_file> pid_file::create(const fs::path& file) {
  if (struct stat present{}; lstat(file.c_str(), &present) == 0) {
    errno = EEXIST;
    return std::nullopt;
  }
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return std::nullopt;
  descriptor theirs{ends[0]};
  descriptor ours{ends[1]};
  auto keeper = start_keeper(file, theirs.get(), ours.get());
  if (keeper < 0)
    return std::nullopt;
  pid_file made{keeper, std::move(ours)};
  if (!create_whole(file, std::to_string(keeper) + '\n'))
    return std::nullopt;
  made.file_ = file;
  return made;
}

pid_file::pid_file(pid_file&& other) noexcept
    : keeper_{std::exchange(other.keeper_, 0)}, lifeline_{std::move(other.lifeline_)},
      file_{std::move(other.file_)} {}

pid_file::~pid_file() {
  if (keeper_ == 0)
    return;
  auto reason = errno;
  if (!file_.empty())
    unlink(file_.c_str());
  kill(keeper_, SIGKILL);
  while (waitpid(keeper_, nullptr, 0) < 0 && errno == EINTR) {
  }
  errno = reason;
}

bool has_exited(pid_t process) {
  return kill(process, 0) != 0 && errno == ESRCH;
}

std::string program_of(pid_t process) {
  std::error_code unseen;
  return fs::read_symlink("/proc/" + std::to_string(process) + "/exe", unseen).filename();
}

} // namespace workbench::platform
