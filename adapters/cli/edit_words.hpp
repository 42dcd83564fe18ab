#pragma once

#include "messages/write.hpp"

namespace workbench {

/// The options of `add` and `edit`, as typed.
struct edit_words {
  std::vector<std::string> command_line;
  std::optional<std::string> url;
  std::optional<std::string> cwd;
  std::vector<std::string> env;
  std::vector<std::string> env_from;
  std::vector<std::string> unset_env;
  std::vector<std::string> headers;
  std::vector<std::string> headers_from;
  std::vector<std::string> unset_headers;
  std::vector<std::string> keys;
};

/// No error quotes what was typed, which may be a secret.
outcome<server_edit> read_edit(const edit_words& typed);

} // namespace workbench
