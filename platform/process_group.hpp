#pragma once

#include "messages/facts.hpp"
#include "messages/launch.hpp"
#include "platform/descriptor.hpp"

#include <sys/types.h>

#include <array>
#include <string>
#include <vector>

namespace workbench::platform {

/// Lets this process open as many descriptors as the system allows. Children inherit the raised
/// limit, as the host's do, since Node raises its own in the same way.
void raise_descriptor_limit();

struct program {
  /// Looked up as Node does: on the PATH of `env`, from `cwd`.
  std::string command;
  std::vector<std::string> args;
  environment env;
  /// Empty for our own working directory.
  std::string cwd;
};

/// Our ends of a child's streams.
struct child_descriptors {
  descriptor input;
  descriptor output;
  descriptor errors;
  /// Becomes readable when the child has exited.
  descriptor exit;
};

/// A child and all that it starts. None of them outlives this object or this process, unless it
/// leaves the group.
class process_group {
public:
  process_group() = default;
  process_group(const process_group&) = delete;
  process_group& operator=(const process_group&) = delete;
  ~process_group();

  /// Gives 0, or the `errno` of the failure.
  int start(const program& to_run, child_descriptors& ours);

  void signal(int number) const;

  /// How the child ended. It is not reaped, so the group's id stays ours to signal.
  process_exit exit_status() const;

  /// Kills the group, and reaps the child only if that needs no waiting.
  void let_go();

private:
  pid_t leader_ = 0;
  std::array<descriptor, 2> lifeline_;
};

} // namespace workbench::platform
