#include "adapters/mcp/conversation.hpp"

#include "adapters/mcp/misfits.hpp"
#include "version.hpp"

#include <algorithm>
#include <array>

// The handshake, requests and their ends. conversation_operations.cpp has what lies between.

namespace workbench::mcp {

namespace {

constexpr std::string_view modern_version = "2026-07-28";
/// What the host accepts. It offers the first.
constexpr std::array<std::string_view, 5> handshake_versions{
    "2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", "2024-10-07"};

constexpr int64_t unsupported_version = -32022;
constexpr size_t max_input_rounds = 10;
constexpr size_t max_capabilities = 32;
constexpr size_t max_name_chars = 100;

json client_info() {
  return {{"name", "dsh-mcp-workbench"}, {"version", version}};
}

bool offers_modern_version(const json_node& versions) {
  return versions.is_array() &&
         std::ranges::count(versions.get_array(), json_node(modern_version)) > 0;
}

/// A server of the newer era alone says 400, or 404 with a JSON-RPC error for the unknown method.
bool may_be_another_era(const failure& why) {
  if (why.fault == fault::http_status)
    return why.http->status == 400 || (why.http->status == 404 && why.rpc_code);
  return why.fault == fault::rpc_error;
}

} // namespace

conversation::conversation(const session_request& request, client_options options,
                           known_listing earlier)
    : request_{request}, options_{options}, modern_{options.starts_modern},
      listing_{std::move(earlier)} {}

outgoing conversation::begin() {
  if (modern_)
    return ask(step::discover, "server/discover");
  return ask(step::initialize, "initialize",
             {{"protocolVersion", handshake_versions.front()},
              {"capabilities", json::object()},
              {"clientInfo", client_info()}});
}

outgoing conversation::ask(step awaited, std::string_view method, json params) {
  step_ = awaited;
  method_ = method;
  params_ = std::move(params);
  return ask_again();
}

outgoing conversation::ask_again() {
  outgoing message{.id = ++id_, .repeatable = !has_called_tool(), .modern = modern_};
  if (modern_) {
    version_ = modern_version;
    params_["_meta"] = {{"io.modelcontextprotocol/protocolVersion", version_},
                        {"io.modelcontextprotocol/clientInfo", client_info()},
                        {"io.modelcontextprotocol/clientCapabilities", json::object()}};
    message.headers = routing_headers(method_, params_, mirrored_);
  }
  if (!version_.empty())
    message.headers["mcp-protocol-version"] = version_;
  if (step_ == step::request && request_.on_progress)
    params_["_meta"]["progressToken"] = id_;
  json body{{"jsonrpc", "2.0"}, {"id", id_}, {"method", method_}};
  if (!params_.is_null())
    body["params"] = params_;
  message.body = dump_json(body);
  return message;
}

conversation::next conversation::receive(const incoming& message) {
  if (is_over())
    return {};
  if (message.kind == incoming::kind::request)
    return answer(*message.body);
  if (string_member(*message.body, "method") == "notifications/progress")
    note_progress(member(*message.body, "params"));
  // Later on, a stray error may as well be about a notification.
  auto is_ours = message.answers(id_) || (message.is_stray_error() && step_ == step::initialize);
  if (!is_ours || step_ == step::initialized)
    return {};
  if (message.kind == incoming::kind::error)
    return fail(rpc_failure(member(*message.body, "error"), request_.redact));
  received_bytes_ += message.bytes;
  const auto& result = member(*message.body, "result");
  switch (step_) {
  case step::initialize:
    return on_initialized(result);
  case step::discover:
    return on_discovered(result);
  case step::tool_pages:
    return on_tool_page(result, message.digest);
  case step::browse_pages:
    return on_browse_page(result);
  default:
    return on_result(result);
  }
}

conversation::next conversation::answer(const json_node& request) const {
  if (modern_)
    return {};
  json reply{{"jsonrpc", "2.0"}, {"id", copy_of(member(request, "id"))}};
  if (string_member(request, "method") == "ping")
    reply["result"] = json::object();
  else
    reply["error"] = {{"code", method_not_found}, {"message", "Method not found"}};
  return outgoing{.kind = outgoing::kind::response, .body = dump_json(reply)};
}

void conversation::note_progress(const json_node& params) const {
  auto done = number_in(member(params, "progress"));
  auto is_ours = number_in(member(params, "progressToken")) == static_cast<double>(id_);
  if (!request_.on_progress || !is_ours || !done)
    return;
  request_.on_progress({*done, number_in(member(params, "total")),
                        excerpt(string_member(params, "message"), request_.redact)});
}

void conversation::note_server(const json_node& result, const json_node& info,
                               std::string_view version) {
  auto name_of = [this](std::string_view text) {
    return request_.redact(text).one_line().head(max_name_chars);
  };
  auto& facts = report_.facts;
  facts.protocol_version = name_of(version);
  facts.server_info = name_of(
      std::string{string_member(info, "name")}.append(" ").append(string_member(info, "version")));
  capabilities_ = copy_of(member(result, "capabilities"));
  if (capabilities_.is_object())
    for (const auto& capability : capabilities_.items())
      if (facts.capabilities.size() < max_capabilities)
        facts.capabilities.push_back(name_of(capability.key()));
}

conversation::next conversation::on_initialized(const json_node& result) {
  if (auto misfit = misfit_in_handshake(result); !misfit.empty())
    return finish(misfit_failure(fault::malformed_reply, misfit));
  auto chosen = string_member(result, "protocolVersion");
  note_server(result, member(result, "serverInfo"), chosen);
  if (std::ranges::find(handshake_versions, chosen) == handshake_versions.end())
    return finish({fault::unsupported_version, report_.facts.protocol_version});
  version_ = chosen;
  step_ = step::initialized;
  return outgoing{.kind = outgoing::kind::notification,
                  .body = R"({"jsonrpc":"2.0","method":"notifications/initialized"})",
                  .headers = {{"mcp-protocol-version", version_}}};
}

bool conversation::may_be_ignored() const {
  return refusal_ && refusal_->rpc_code != unsupported_version;
}

conversation::next conversation::delivered() {
  return step_ == step::initialized ? begin_operation() : std::nullopt;
}

conversation::next conversation::on_discovered(const json_node& result) {
  const auto& versions = member(result, "supportedVersions");
  if (!offers_modern_version(versions))
    return fail({fault::unsupported_version, excerpt(dump_sorted(versions), request_.redact)});
  report_.facts.modern_only = std::exchange(refusal_, std::nullopt).has_value();
  note_server(result, member(member(result, "_meta"), "io.modelcontextprotocol/serverInfo"),
              modern_version);
  return begin_operation();
}

conversation::next conversation::fail(failure why) {
  if (is_over())
    return {};
  if (step_ == step::initialize && may_be_another_era(why)) {
    refusal_ = std::move(why);
    modern_ = true;
    return ask(step::discover, "server/discover");
  }
  // The specification has a client choose again from the versions offered. We have only one.
  if (step_ == step::discover && why.rpc_code == unsupported_version &&
      !std::exchange(retried_version_, true))
    return ask_again();
  if (step_ == step::request && called_unlisted_ && why.fault == fault::rpc_error) {
    failed_call_ = std::move(why);
    return list_tools_anew();
  }
  return finish(refusal_ ? std::move(*refusal_) : std::move(why));
}

conversation::next conversation::abandon(fault why) {
  if (is_over())
    return {};
  // A handshake is not to be cancelled, and in the newer era closing the HTTP stream says it all.
  auto tells = phase_ != phase::handshake &&
               !(modern_ && request_.launch.expose().transport == transport::http);
  finish(refusal_ && why == fault::timeout ? std::move(*refusal_) : failure{why});
  if (!tells)
    return {};
  json params{{"requestId", id_}, {"reason", why == fault::timeout ? "Timed out" : "Cancelled"}};
  return outgoing{
      .kind = outgoing::kind::cancellation,
      .body = dump_json(
          {{"jsonrpc", "2.0"}, {"method", "notifications/cancelled"}, {"params", params}})};
}

/// We have no user to ask and no model to sample: we decline what can be declined, and go on.
conversation::next conversation::on_result(const json_node& result) {
  if (!modern_ || string_member(result, "resultType") != "input_required") {
    if (called_unlisted_ && member(result, "isError") == true)
      failed_call_.emplace();
    report_.result = secret<json>{copy_of(result)};
    return failed_call_ ? list_tools_anew() : finish();
  }
  if (++input_rounds_ > max_input_rounds)
    return finish(past_limit(over_limit("input-rounds-passed", max_input_rounds)));
  params_.erase("inputResponses");
  params_.erase("requestState");
  auto wishes = copy_of(member(result, "inputRequests"));
  for (const auto& wish : wishes.items()) {
    auto method = string_member(wish.value(), "method");
    if (method != "elicitation/create")
      return finish(
          past_limit({"input-not-offered", {{"method", excerpt(method, request_.redact)}}}));
    params_["inputResponses"][wish.key()] = {{"action", "decline"}};
  }
  if (const auto* state = find_member(result, "requestState"))
    params_["requestState"] = copy_of(*state);
  return ask_again();
}

conversation::next conversation::finish(failure why) {
  step_ = step::over;
  // Whatever became of that search, the call's own failure is the answer.
  if (failed_call_ && why.fault != fault::cancelled) {
    why = *std::exchange(failed_call_, std::nullopt);
    phase_ = phase::request;
  }
  auto& facts = report_.facts;
  facts.fault = why.fault;
  facts.detail = std::move(why.detail);
  facts.error_number = why.error_number;
  facts.rpc_code = why.rpc_code;
  facts.limit = std::move(why.limit);
  facts.http = std::move(why.http);
  facts.exit = std::move(why.exit);
  refusal_.reset();
  return {};
}

} // namespace workbench::mcp
