#include "adapters/mcp/endpoint.hpp"

#include "adapters/io/libcurl.hpp"
#include "config/files.hpp"
#include "messages/ascii.hpp"
#include "version.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <boost/locale/utf.hpp>

#include <algorithm>
#include <array>
#include <filesystem>

namespace workbench::mcp {

namespace {

/// The Fetch standard keeps these for other protocols, and Node refuses them.
constexpr std::array blocked_ports{
    1,    7,    9,    11,   13,   15,   17,   19,   20,   21,   22,   23,   25,   37,
    42,   43,   53,   69,   77,   79,   87,   95,   101,  102,  103,  104,  109,  110,
    111,  113,  115,  117,  119,  123,  135,  137,  139,  143,  161,  179,  389,  427,
    465,  512,  513,  514,  515,  526,  530,  531,  532,  540,  548,  554,  556,  563,
    587,  601,  636,  989,  990,  993,  995,  1719, 1720, 1723, 2049, 3659, 4045, 4190,
    5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668, 6669, 6679, 6697, 10080};

/// The value of the first of `names` that is set.
std::string first_set(const environment& env, std::initializer_list<const char*> names) {
  for (const auto* name : names)
    if (auto found = env.find(name); found != env.end())
      return found->second;
  return {};
}

/// As `fetch` sends it: trimmed, one byte for each character. Empty when it cannot be sent.
std::optional<std::string> header_bytes(const std::string& value) {
  auto text = boost::trim_copy_if(value, boost::is_any_of(" \t\r\n"));
  std::string bytes;
  for (auto next = text.begin(); next != text.end();) {
    auto code = boost::locale::utf::utf_traits<char>::decode(next, text.end());
    if (code > 0xFF || code == 0x7F || (code < ' ' && code != '\t'))
      return std::nullopt;
    bytes += static_cast<char>(code);
  }
  return bytes;
}

bool bypasses_proxy(const io::url& target, const std::string& exceptions) {
  std::vector<std::string> entries;
  boost::split(entries, boost::to_lower_copy(exceptions), boost::is_any_of(", \t"));
  auto with_port = target.host + ":" + std::to_string(target.port);
  return exceptions == "*" || std::ranges::any_of(entries, [&](std::string_view entry) {
           if (!entry.starts_with('.') && !entry.starts_with("*."))
             return entry == target.host || entry == with_port;
           entry.remove_prefix(entry.find('.'));
           return target.host.ends_with(entry) || with_port.ends_with(entry);
         });
}

std::string proxy_for(const io::url& target, const environment& env) {
  if (variable_in(env, "NODE_USE_ENV_PROXY") != "1" ||
      bypasses_proxy(target, first_set(env, {"no_proxy", "NO_PROXY"})))
    return {};
  auto proxy = target.secure ? first_set(env, {"https_proxy", "HTTPS_PROXY"}) : "";
  return proxy.empty() ? first_set(env, {"http_proxy", "HTTP_PROXY"}) : proxy;
}

/// Node ignores a file that holds no certificate.
std::string extra_authorities(const environment& env) {
  auto file = variable_in(env, "NODE_EXTRA_CA_CERTS");
  std::error_code unreadable;
  auto pem = std::filesystem::is_regular_file(file, unreadable) ? read_config_file(file) : "";
  return pem && pem->find("CERTIFICATE-----") != std::string::npos ? *std::move(pem) : "";
}

} // namespace

boost::system::result<endpoint, failure> resolve_endpoint(const launch_config& launch) {
  if (!io::curl().is_loaded())
    return past_limit({"libcurl-missing"});
  auto url = io::parse_url(launch.url);
  if (!url)
    return failure{fault::invalid_request, safe_text{"url"}};
  if (url->has_credentials)
    return failure{fault::credentials_in_url};
  if (std::ranges::binary_search(blocked_ports, url->port))
    return failure{.fault = fault::invalid_request,
                   .detail = safe_text{"url"},
                   .limit = notice{"port-blocked", {{"port", safe_text{url->port}}}}};

  io::header_map headers;
  for (const auto& [name, value] : launch.headers) {
    // A name that is no name may be a whole pasted header, so it is not repeated.
    if (!ascii::is_header_name(name))
      return failure{fault::invalid_request, safe_text{"headers"}};
    auto bytes = header_bytes(value);
    if (!bytes)
      return failure{fault::invalid_request, safe_text{"headers."} + safe_text::label(name)};
    auto& joined = headers[boost::to_lower_copy(name)];
    joined.append(joined.empty() ? "" : ", ").append(*bytes);
  }
  headers.erase("host");
  headers.erase("content-length");
  headers.try_emplace("user-agent", std::string{"dsh-mcp-workbench/"}.append(version));

  const auto& env = launch.host_env.expose();
  io::http_route route{.url = *url, .proxy = proxy_for(*url, env)};
  // Port 80 may redirect to https.
  if (url->secure || url->port == 80 || route.proxy.starts_with("https:"))
    route.extra_authorities = extra_authorities(env);
  route.verifies_certificate = variable_in(env, "NODE_TLS_REJECT_UNAUTHORIZED") != "0";
  return endpoint{std::move(route), std::move(headers)};
}

} // namespace workbench::mcp
