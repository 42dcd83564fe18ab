#pragma once

#include "adapters/cli/edit_words.hpp"
#include "adapters/cli/invocation.hpp"

namespace workbench {

/// The words of the command line, before they are checked.
struct words {
  std::string home;
  std::string dsh;
  std::string lang;
  std::optional<std::string> server;
  std::vector<std::string> servers;
  std::optional<int64_t> timeout_ms;
  std::string search;
  std::string action;
  std::string subject;
  std::string arguments = "{}";
  std::string layer;
  bool dry_run = false;
  bool test = false;
  std::string catalog_id;
  std::string file;
  edit_words edit;
  invocation::monitor monitor;
  std::optional<int64_t> interval_ms;
  invocation::replay replay;
};

/// Reads the file or the standard input that the words name.
outcome<request> request_for(const std::string& verb, const words& typed);

} // namespace workbench
