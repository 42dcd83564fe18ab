#include "actors/status/rules.hpp"
#include "messages/clues.hpp"

#include <re2/re2.h>

#include <cerrno>

namespace workbench {

namespace {

using re2::LazyRE2;
using re2::RE2;

/// The host shows no errno or reply, only the errors of Node and of the MCP SDK.
struct sign {
  /// Its one group is the subject: the clue's value, or else the detail.
  LazyRE2 pattern;
  workbench::fault fault;
  const char* clue = nullptr;
  int error_number = 0;
};

/// In the `code` of the error that ended a request.
const sign request_signs[] = {
    {{"^(ECONNREFUSED)$"}, fault::connect_failed, nullptr, ECONNREFUSED},
    {{"^(EHOSTUNREACH|ENETUNREACH|EADDRNOTAVAIL|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT)$"},
     fault::connect_failed},
    {{"^(ENOTFOUND|EAI_AGAIN)$"}, fault::name_not_resolved},
    {{"^(UND_ERR_SOCKET|ECONNRESET|EPIPE)$"}, fault::connection_dropped},
    {{"(.*(?:CERT|UNABLE_TO_VERIFY).*)"}, fault::certificate_rejected},
    {{"^(ERR_SSL_.*)"}, fault::tls_failed},
};

/// In the message of the error that ended an attempt, with the name of its class left off.
const sign message_signs[] = {
    {{"^spawn (.+) ENOENT$"}, fault::spawn_failed, clue::missing_command_or_cwd},
    {{"^spawn (.+) EACCES$"}, fault::spawn_failed, clue::unrunnable_file},
    {{"^spawn (?:.+ )?(E[A-Z0-9]+)$"}, fault::spawn_failed},
    {{"^(Request cannot be constructed from a URL that includes credentials)"},
     fault::credentials_in_url},
    {{"^(?:MCP error -32001: )?(Request timed out)"}, fault::timeout},
    {{R"re(^mcp-client\(.*\): server listed tool "(.*)" more than once)re"}, fault::duplicate_tool},
    {{R"re((?s)^\[.*"tools",\s*\d+,\s*"(inputSchema)")re"}, fault::invalid_tool},
    {{"^Server's protocol version is not supported: (.*)"}, fault::unsupported_version},
    {{"^Streamable HTTP error: (Unexpected content type.*)"}, fault::malformed_reply},
    {{"^Streamable HTTP error: [^:]*: (Redirect to .* not followed)"}, fault::redirected},
    {{R"re((?s)^Headers\.\w+: (.* is an invalid header \w+))re"}, fault::invalid_request},
};

/// Fills in `facts` from the first sign that `message` shows.
bool read_signs(std::span<const sign> signs, const safe_text& text, re2::StringPiece message,
                session_facts& facts) {
  for (const auto& each : signs) {
    re2::StringPiece subject;
    if (!RE2::PartialMatch(message, *each.pattern, &subject))
      continue;
    facts.fault = each.fault;
    facts.error_number = each.error_number;
    auto& place = each.clue == nullptr ? facts.detail : facts.clues[each.clue];
    place = text.slice({subject.data(), subject.size()});
    return true;
  }
  return false;
}

void read_request(const http_failure& request, const safe_text& error, session_facts& facts) {
  if (request.status == 0) {
    read_signs(request_signs, request.error_code, request.error_code.str(), facts);
    return;
  }
  facts.fault = fault::http_status;
  // The error quotes the response's body.
  facts.http = http_facts{.status = request.status, .body_head = error};
}

} // namespace

session_facts facts_seen_by_host(const connection_state& connection, transport kind) {
  static const LazyRE2 error_class{R"((?:connection attempt failed: )?[\w$]*Error: )"};
  static const LazyRE2 closed{"^(?:MCP error -32000: )?Connection closed"};

  session_facts facts{.phase = phase::handshake, .timeout = host_patience};
  if (connection.http) {
    facts.phase = connection.http->in_session ? phase::request : phase::handshake;
    read_request(*connection.http, connection.last_error, facts);
  }
  // The last error of a connected row belongs to the past.
  if (facts.fault != fault::none || connection.status == connection_status::connected)
    return facts;

  re2::StringPiece message{connection.last_error.str()};
  RE2::Consume(&message, *error_class);
  if (read_signs(message_signs, connection.last_error, message, facts)) {
    // The host does not say which request went unanswered.
    if (facts.fault == fault::timeout)
      facts.phase = phase::start;
  } else if (connection.exit || (kind == transport::stdio && RE2::PartialMatch(message, *closed))) {
    facts.fault = fault::exited;
    facts.exit = connection.exit;
  }
  return facts;
}

} // namespace workbench
