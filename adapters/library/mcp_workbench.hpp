#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

// The workbench inside your own program. Link the CMake target mcp-workbench::runtime.

namespace mcp_workbench {

/// Which profile to work on, as the options of the command line name it.
struct options {
  /// Empty for dsh's own: `DSH_HOME`, else `~/.dsh`.
  std::filesystem::path home;
  std::string profile = "web";
  std::vector<std::filesystem::path> patch_files;
  /// The version of dsh to judge for, such as `0.2.1`. Empty for the one that is found.
  std::string dsh;
};

struct answer {
  /// False when the document has an `error`. A server that is down is a finding, and no error.
  bool ok = false;
  /// One JSON document.
  std::string json;
};

/// Works from the profile's files, with no dsh running. It prints nothing and handles no signal.
/// Every server process that it started has ended when it is destroyed.
class runtime {
public:
  /// Takes the environment and the working directory as they are now.
  explicit runtime(const options& chosen = {});
  ~runtime();
  runtime(const runtime&) = delete;
  runtime& operator=(const runtime&) = delete;

  /// Serves one request of the HTTP API, such as `{"verb": "health"}`, and waits for its answer.
  /// Several threads may ask at once. What probes have found is kept until a file changes.
  answer ask(std::string_view request, std::stop_token stop = {});

private:
  struct state;
  std::unique_ptr<state> state_;
};

} // namespace mcp_workbench
