#include "messages/tool.hpp"

#include "messages/digest.hpp"

#include <cctype>

namespace workbench {

namespace {

constexpr size_t max_name_length = 64;
constexpr size_t hash_length = 12;
constexpr size_t digest_length = 24;
constexpr size_t bytes_per_token = 4;

/// The host replaces UTF-16 code units, so a character beyond the BMP becomes two underscores.
std::string normalize(std::string_view name) {
  std::string result;
  for (auto byte : name) {
    auto code = static_cast<unsigned char>(byte);
    if (code < 0x80 && (std::isalnum(code) != 0 || byte == '-'))
      result += byte;
    else if (code < 0x80 || code >= 0xC0)
      result += code >= 0xF0 ? "__" : "_";
  }
  return result;
}

std::string digest_of(std::string_view text) {
  return sha256_hex(text).substr(0, digest_length);
}

} // namespace

notice told(const tool_change& change) {
  static constexpr std::array codes{"evidence-tool-added", "evidence-tool-removed",
                                    "evidence-tool-description", "evidence-tool-schema"};
  return {codes.at(static_cast<size_t>(change.what)),
          {{"tool", safe_text::label(change.public_name)},
           {"before", change.before},
           {"after", change.after}}};
}

std::string public_tool_name(std::string_view server, std::string_view tool) {
  auto joined = fmt::format("mcp__{}__{}", server, tool);
  auto name = normalize(joined);
  if (name == joined && name.size() <= max_name_length)
    return name;
  auto hash = sha256_hex(fmt::format("{}{}{}", server, '\0', tool)).substr(0, hash_length);
  return name.substr(0, max_name_length - hash_length - 1) + '_' + hash;
}

tool_info describe_tool(std::string public_name, std::string_view raw_name,
                        std::string_view description, std::string_view schema,
                        const redactor& redact) {
  auto bytes = public_name.size() + description.size() + schema.size();
  return {std::move(public_name), safe_text::label(raw_name),
          redact(description),    (bytes + bytes_per_token - 1) / bytes_per_token,
          digest_of(description), digest_of(schema)};
}

} // namespace workbench
