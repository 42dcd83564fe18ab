#include "platform/process_group.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <utility>

namespace workbench::platform {

namespace {

using descriptor_pair = std::array<descriptor, 2>;

bool open_pipe(descriptor_pair& ends) {
  std::array<int, 2> numbers{-1, -1};
  auto opened = pipe2(numbers.data(), O_CLOEXEC) == 0;
  ends = {descriptor{numbers[0]}, descriptor{numbers[1]}};
  return opened;
}

/// Node gives its children sockets where a shell gives pipes, and some programs notice.
bool open_sockets(descriptor_pair& ends) {
  std::array<int, 2> numbers{-1, -1};
  auto opened = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, numbers.data()) == 0;
  ends = {descriptor{numbers[0]}, descriptor{numbers[1]}};
  return opened;
}

/// When one end of a pipe closes, the kernel signals the owner of the other. We hold both ends, so
/// the group is killed however we die, even by SIGKILL.
void tie_to_this_process(const descriptor_pair& lifeline, pid_t group) {
  for (const auto& end : lifeline) {
    fcntl(end.get(), F_SETOWN, -group);
    fcntl(end.get(), F_SETSIG, SIGKILL);
    fcntl(end.get(), F_SETFL, O_ASYNC);
  }
}

bool has_nul(const std::string& text) {
  return text.find('\0') != std::string::npos;
}

std::vector<char*> c_strings(std::vector<std::string>& texts) {
  std::vector<char*> pointers;
  pointers.reserve(texts.size() + 1);
  for (auto& text : texts)
    pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

/// The files that the command could mean, in order.
std::vector<std::string> candidates(const program& to_run) {
  if (to_run.command.find('/') != std::string::npos)
    return {to_run.command};
  std::vector<std::string> files;
  for (const auto& folder : search_path(to_run.env))
    if (auto file = folder / to_run.command; access((to_run.cwd / file).c_str(), F_OK) == 0)
      files.push_back(file);
  return files;
}

/// Starts a program in a session of its own, with default signals and only the three streams.
class spawner {
public:
  spawner(const program& to_run, const std::array<int, 3>& streams)
      : to_run_{to_run}, words_{to_run.command} {
    words_.insert(words_.end(), to_run.args.begin(), to_run.args.end());
    for (const auto& [name, value] : to_run.env)
      variables_.emplace_back(name).append("=").append(value);

    posix_spawn_file_actions_init(&actions_);
    for (int target = 0; auto stream : streams)
      posix_spawn_file_actions_adddup2(&actions_, stream, target++);
    posix_spawn_file_actions_addclosefrom_np(&actions_, STDERR_FILENO + 1);
    if (!to_run.cwd.empty())
      posix_spawn_file_actions_addchdir_np(&actions_, to_run.cwd.c_str());

    posix_spawnattr_init(&attributes_);
    sigset_t signals;
    sigemptyset(&signals);
    posix_spawnattr_setsigmask(&attributes_, &signals);
    sigfillset(&signals);
    posix_spawnattr_setsigdefault(&attributes_, &signals);
    posix_spawnattr_setflags(&attributes_,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  }
  spawner(const spawner&) = delete;
  spawner& operator=(const spawner&) = delete;
  ~spawner() {
    posix_spawn_file_actions_destroy(&actions_);
    posix_spawnattr_destroy(&attributes_);
  }

  /// Searches as `execvp` does, which `posix_spawnp` would do on our PATH and not the child's.
  int spawn(pid_t& child) {
    if (to_run_.command.empty() || has_nul(to_run_.cwd) || std::ranges::any_of(words_, has_nul) ||
        std::ranges::any_of(variables_, has_nul))
      return EINVAL;
    auto reported = ENOENT;
    for (const auto& file : candidates(to_run_)) {
      auto error = spawn_file(child, file, words_);
      if (error == ENOEXEC) {
        std::vector<std::string> as_script{"/bin/sh", file};
        as_script.insert(as_script.end(), to_run_.args.begin(), to_run_.args.end());
        error = spawn_file(child, as_script.front(), as_script);
      }
      if (error != EACCES && error != ENOENT)
        return error;
      if (reported != EACCES)
        reported = error;
    }
    return reported;
  }

private:
  int spawn_file(pid_t& child, const std::string& file, std::vector<std::string>& words) {
    return posix_spawn(&child, file.c_str(), &actions_, &attributes_, c_strings(words).data(),
                       c_strings(variables_).data());
  }

  const program& to_run_;
  std::vector<std::string> words_;
  std::vector<std::string> variables_;
  posix_spawn_file_actions_t actions_{};
  posix_spawnattr_t attributes_{};
};

} // namespace

void raise_descriptor_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) == 0) {
    limit.rlim_cur = limit.rlim_max;
    setrlimit(RLIMIT_NOFILE, &limit);
  }
}

process_group::~process_group() {
  if (leader_ != 0 && kill(-leader_, SIGKILL) == 0)
    waitpid(leader_, nullptr, 0);
}

int process_group::start(const program& to_run, child_descriptors& ours) {
  descriptor_pair input;
  descriptor_pair output;
  descriptor_pair errors;
  if (!open_sockets(input) || !open_sockets(output) || !open_pipe(errors) || !open_pipe(lifeline_))
    return errno;
  pid_t child = 0;
  if (auto error = spawner{to_run, {input[1].get(), output[1].get(), errors[1].get()}}.spawn(child))
    return error;
  leader_ = child;
  tie_to_this_process(lifeline_, leader_);
  descriptor exit{static_cast<int>(syscall(SYS_pidfd_open, leader_, 0))};
  if (!exit)
    return errno;
  ours = {std::move(input[0]), std::move(output[0]), std::move(errors[0]), std::move(exit)};
  return 0;
}

void process_group::signal(int number) const {
  if (leader_ != 0)
    kill(-leader_, number);
}

process_exit process_group::exit_status() const {
  siginfo_t info{};
  waitid(P_PID, static_cast<id_t>(leader_), &info, WEXITED | WNOHANG | WNOWAIT);
  if (info.si_pid == 0)
    return {};
  if (info.si_code == CLD_EXITED)
    return {.code = info.si_status};
  const auto* name = sigabbrev_np(info.si_status);
  return {.signal = safe_text{"SIG"} +
                    (name != nullptr ? safe_text::label(name) : safe_text{info.si_status})};
}

void process_group::let_go() {
  signal(SIGKILL);
  if (leader_ != 0)
    waitpid(std::exchange(leader_, 0), nullptr, WNOHANG);
  lifeline_ = {};
}

} // namespace workbench::platform
