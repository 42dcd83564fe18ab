#include "adapters/panel/panel.hpp"

#include "adapters/console.hpp"
#include "adapters/panel/api.hpp"
#include "adapters/text/document.hpp"
#include "messages/ascii.hpp"

#include <fmt/format.h>

#include <boost/asio/ip/host_name.hpp>
#include <openssl/crypto.h>

#include <random>

namespace workbench {

namespace ip = boost::asio::ip;

namespace {

constexpr std::string_view bearer = "Bearer ";

std::string make_token() {
  std::random_device system{"/dev/urandom"};
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", system(), system(), system(), system());
}

/// A socket that listens for both families sees IPv4 addresses in IPv6's form.
ip::address unmapped(const ip::address& address) {
  if (address.is_v6() && address.to_v6().is_v4_mapped())
    return ip::make_address_v4(ip::v4_mapped, address.to_v6());
  return address;
}

http_answer json_answer(unsigned status, const json& document) {
  return {status, "application/json", dump_json(document) + '\n'};
}

std::string stream_event(std::string_view name, const json& data) {
  return fmt::format("event: {}\ndata: {}\n\n", name, dump_json(data));
}

unsigned status_of(const notice& error) {
  if (error.code == "too-busy")
    return 503;
  return error.code.starts_with("internal-") ? 500 : 422;
}

} // namespace

bool is_own_origin(const http_call& call, std::string_view machine_name) {
  if (call.origin && !ascii::same_letters(*call.origin, "http://" + call.host))
    return false;
  std::string_view host = call.host;
  host =
      host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find(':'));
  boost::system::error_code is_name;
  auto address = ip::make_address(host, is_name);
  if (is_name)
    return !host.empty() && ascii::is_one_of(host, {"localhost", machine_name});
  return address.is_loopback() || address.is_unspecified() || address == unmapped(call.reached);
}

panel::panel(std::shared_ptr<boost::asio::io_context> context, panel_options options)
    : options_{std::move(options)}, token_{make_token()}, server_{std::move(context), *this} {}

outcome<std::string> panel::listen(const std::string& where) {
  auto bound = server_.listen(where);
  if (!bound)
    return bound.error();
  auto address = bound->address();
  if (!address.is_loopback())
    machine_name_ = ip::host_name();
  auto host = address.is_v6() ? '[' + address.to_string() + ']' : address.to_string();
  return {boost::system::in_place_value,
          fmt::format("listening on http://{}:{}/#token={}", host, bound->port(), token_)};
}

void panel::publish(const status_update& update) {
  auto is_news =
      !update.changed.empty() || std::holds_alternative<rows_changed>(update.happened->body);
  if (is_news && server_.readers() > 0)
    server_.broadcast(
        stream_event("update", update_document(update, options_.settings.output_language)));
}

std::optional<http_answer> panel::screen(const http_call& call) const {
  auto is_open = call.path == "/metrics" || call.path == "/healthz";
  // A Prometheus elsewhere knows this machine by a name that we cannot know.
  auto is_scrape = is_open && machine_name_ && !call.origin;
  if (!is_scrape && !is_own_origin(call, machine_name_.value_or("")))
    return refusal(403, {"api-foreign-origin"});
  if (!is_open && call.path != "/api" && call.path != "/events")
    return refusal(404, {"api-no-such-path"});
  auto refusal_with = [&](unsigned status, const notice& cause, const char* header,
                          const char* value) {
    auto answer = refusal(status, cause);
    answer.headers.emplace_back(header, value);
    return answer;
  };
  if (!is_open && !has_token(call))
    return refusal_with(401, {"api-needs-token"}, "WWW-Authenticate", "Bearer");
  const auto* method = call.path == "/api" ? "POST" : "GET";
  if (call.method != method && !(is_open && call.method == "HEAD"))
    return refusal_with(405, {"api-wrong-method", {{"method", safe_text::label(method)}}}, "Allow",
                        method);
  return std::nullopt;
}

bool panel::has_token(const http_call& call) const {
  std::string_view given = call.authorization;
  return given.size() == bearer.size() + token_.size() &&
         ascii::same_letters(given.substr(0, bearer.size()), bearer) &&
         CRYPTO_memcmp(given.data() + bearer.size(), token_.data(), token_.size()) == 0;
}

bool panel::serve(const http_call& call, http_responder respond) {
  if (call.path == "/api") {
    serve_api(call, respond);
    return false;
  }
  ask(status_request{}, {}, respond, [this, path = call.path](const reply& status) -> http_answer {
    if (path == "/healthz")
      return {200, "text/plain; charset=utf-8", "ok\n"};
    if (path == "/events")
      return {200,
              "text/event-stream",
              stream_event("snapshot", api_document({}, status, options_.settings)),
              {},
              true};
    auto health = options_.health ? std::optional{options_.health()} : std::nullopt;
    return {200, "text/plain; version=0.0.4; charset=utf-8",
            render_metrics(std::get<status_reply>(status), health)};
  });
  return call.path == "/events";
}

void panel::serve_api(const http_call& call, const http_responder& respond) {
  auto parsed = parse_api_call(call.body);
  if (!parsed)
    return respond([answer = refusal(400, parsed.error())] { return answer; });
  if (options_.scope == api_scope::status && !std::holds_alternative<status_request>(parsed->asked))
    return respond([this] { return refusal(403, {"api-replay-only"}); });
  if (options_.scope == api_scope::reading && parsed->is_action)
    return respond([this] { return refusal(403, {"api-read-only"}); });
  auto asked = std::move(parsed->asked);
  ask(std::move(asked), context_of(*parsed, call.stop), respond,
      [this, made = *parsed](const reply& answered) {
        auto document = api_document(made, answered, options_.settings);
        return json_answer(document.contains("error") ? 422 : 200, document);
      });
}

void panel::ask(request asked, request_context context, const http_responder& respond,
                std::function<http_answer(const reply&)> render) {
  actors_->submit(std::move(asked), std::move(context),
                  [this, respond, render = std::move(render)](outcome<reply> answered) {
                    respond([this, render, answered = std::move(answered)] {
                      return answered ? render(*answered)
                                      : refusal(status_of(answered.error()), answered.error());
                    });
                  });
}

http_answer panel::refusal(unsigned status, const notice& cause) const {
  return json_answer(status, to_document(cause, options_.settings.output_language));
}

} // namespace workbench
