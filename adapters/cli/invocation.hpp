#pragma once

#include "config/profile.hpp"
#include "messages/requests.hpp"

#include <span>

namespace workbench {

/// What the command line asks for.
struct invocation {
  struct embed {};
  struct monitor {
    /// Empty for the default, as is `log`.
    std::string listen;
    std::optional<milliseconds> interval;
    std::filesystem::path log;
    /// Names, or `all`.
    std::vector<std::string> stdio;
    bool allow_actions = false;
  };
  struct replay {
    std::filesystem::path log;
    std::string until;
    std::string listen;
  };
  /// Help or the version.
  struct print {
    std::string text;
  };
  /// A notice is what is wrong with the command line.
  std::variant<request, embed, monitor, replay, print, notice> action;

  profile_location location;
  std::optional<language> lang;
  bool as_json = false;
  bool verbose = false;
  /// Approves a write without asking.
  bool yes = false;
  /// With `yes`: the origin to which a test may send secrets that it has not had before.
  std::string allowed_origin;
  /// Where to save a resource, and whether to replace a file that is there.
  std::filesystem::path output;
  bool overwrite = false;
};

/// Reads standard input where an argument is `-`.
invocation parse_invocation(std::span<const char* const> argv, const environment& env);

} // namespace workbench
