#pragma once

#include "messages/launch.hpp"

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What a mistaken value of a launch config should have been. Pure functions: they find a cause and
// they work out its fix. Their results hold whatever secrets their arguments do.

namespace workbench {

/// A reference that another client, or a shell, would have replaced.
struct placeholder {
  /// The whole of it, within the text that was searched.
  std::string_view text;
  /// Such as `API_KEY`, `env:API_KEY` or `input:key`. Never holds the fallback.
  std::string_view name;
  /// Empty unless it stands for an environment variable.
  std::string_view variable;
  /// What follows `:-`.
  std::optional<std::string_view> fallback;
};

std::optional<placeholder> find_placeholder(std::string_view text);

/// `path` without pasted quotes and spaces, and with a leading `~` or `$HOME` replaced by `home`.
/// Nothing if it has none of these.
std::optional<std::string> expand_path(std::string_view path, std::string_view home);

/// The words of a command line, by a shell's rules for quotes and backslashes.
std::vector<std::string> split_command_line(std::string_view line);

/// Whether a command line has pipes, variables or anything else that only a shell can carry out.
bool needs_shell(std::string_view line);

/// The arguments of `docker run` and its like, with `-i` and without `-t` or `-d`. Nothing if they
/// are right already, or if this starts no container.
std::optional<std::vector<std::string>> with_stdin_flags(std::string_view command,
                                                         const std::vector<std::string>& args);

/// Whether the argument after `option` is a program, which expands what it likes by itself.
bool is_program_text(std::string_view command, std::string_view option);

std::vector<std::filesystem::path> folders_on(const std::string& search_path);

/// Where version managers and per-user installers put programs, which only a login shell adds to
/// PATH.
std::vector<std::filesystem::path> usual_folders(const std::map<std::string, std::string>& env);

// The functions on URLs give nothing for one that does not parse.

bool is_loopback_url(std::string_view url);

/// `127.0.0.1` for `[::1]`, and the reverse. Nothing for any other host.
std::optional<std::string> with_other_loopback(std::string_view url);

/// https for http, and the reverse, on the same port.
std::optional<std::string> with_other_scheme(std::string_view url);

/// The scheme, host and port alone: the part that may be sent anywhere.
std::optional<std::string> origin_of(std::string_view url);

/// `url` with each path at which servers are commonly mounted, the likeliest first.
std::vector<std::string> with_other_paths(std::string_view url);

} // namespace workbench
