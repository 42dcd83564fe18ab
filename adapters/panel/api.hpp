#pragma once

#include "messages/monitoring.hpp"
#include "messages/requests.hpp"

// The JSON of `POST /api` and `GET /events`, to and from the requests that every interface makes.

namespace workbench {

struct api_call {
  request asked;
  /// Set when the status that is asked for is to be shown as tools: listing them starts nothing.
  std::optional<std::string> tool_search;
  /// It starts a process, reaches a server or writes.
  bool is_action = false;
  /// A digest of the request without its approval.
  std::string digest;
  /// What an earlier preview gave as its `approval`, or empty.
  std::string approval;
};

outcome<api_call> parse_api_call(std::string_view body);

/// Approves the preview that `call.approval` stands for, and no other.
request_context context_of(const api_call& call, std::stop_token stop);

/// The document of `--json`, with configured secrets masked in a result and a long result cut.
json api_document(const api_call& call, const reply& answered, const settings& options);

/// Only what `update` changed.
json update_document(const status_update& update, language lang);

} // namespace workbench
