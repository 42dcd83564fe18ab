#pragma once

#include "config/profile.hpp"

namespace workbench {

struct env_assignment {
  std::string name;
  std::string value;
  size_t line = 0;
};

/// Reads a `.env` file as Node 22's `util.parseEnv` does. Of two assignments, the later counts.
std::vector<env_assignment> parse_env_file(std::string text);

/// The environment that dsh would run in: `inherited`, over the launch folder's `.env`, over the
/// home's. Adds what is wrong with those files to `problems`.
environment layered_environment(const profile_location& location, environment inherited,
                                std::vector<config_problem>& problems);

} // namespace workbench
