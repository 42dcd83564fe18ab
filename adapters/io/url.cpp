#include "adapters/io/url.hpp"

#include "adapters/io/libcurl.hpp"

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/trim.hpp>

#include <memory>

namespace workbench::io {

namespace {

std::string part_of(CURLU* parsed, CURLUPart part, unsigned flags = 0) {
  char* found = nullptr;
  curl().url_get(parsed, part, &found, flags);
  std::unique_ptr<char, decltype(&curl_free)> owned{found, curl().free};
  return owned ? owned.get() : "";
}

} // namespace

std::optional<url> parse_url(std::string_view text, const url* base) {
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> owned{curl().url(), curl().url_cleanup};
  auto* parsed = owned.get();
  if (base != nullptr)
    curl().url_set(parsed, CURLUPART_URL, base->text.c_str(), 0);
  auto trimmed = boost::trim_copy(std::string{text});
  if (trimmed.find('\0') != std::string::npos ||
      curl().url_set(parsed, CURLUPART_URL, trimmed.c_str(), CURLU_ALLOW_SPACE | CURLU_URLENCODE) !=
          CURLUE_OK)
    return std::nullopt;
  auto scheme = part_of(parsed, CURLUPART_SCHEME);
  if (scheme != "http" && scheme != "https")
    return std::nullopt;
  return url{.text = part_of(parsed, CURLUPART_URL),
             .secure = scheme == "https",
             .host = boost::to_lower_copy(part_of(parsed, CURLUPART_HOST)),
             .port = std::stoi(part_of(parsed, CURLUPART_PORT, CURLU_DEFAULT_PORT)),
             .has_credentials = !part_of(parsed, CURLUPART_USER).empty() ||
                                !part_of(parsed, CURLUPART_PASSWORD).empty()};
}

bool stays_within_origin(const url& from, const url& to) {
  auto same = from.secure == to.secure && from.port == to.port;
  auto upgraded = !from.secure && to.secure && from.port == 80 && to.port == 443;
  return from.host == to.host && (same || upgraded);
}

} // namespace workbench::io
