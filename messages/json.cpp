#include "messages/json.hpp"

#include "messages/limits.hpp"

#include <charconv>

namespace workbench {

namespace {

constexpr size_t escape_length = 6; // \uXXXX

/// The UTF-16 code unit escaped at `at`, or 0.
unsigned escaped_unit(std::string_view text, size_t at) {
  unsigned unit = 0;
  if (at + escape_length <= text.size() && text[at] == '\\' && text[at + 1] == 'u')
    std::from_chars(text.data() + at + 2, text.data() + at + escape_length, unit, 16);
  return unit;
}

bool is_high_surrogate(unsigned unit) {
  return unit >= 0xD800 && unit < 0xDC00;
}

bool is_low_surrogate(unsigned unit) {
  return unit >= 0xDC00 && unit < 0xE000;
}

struct survey {
  bool too_deep = false;
  /// JavaScript writes these when it cuts a string inside an emoji; nlohmann rejects them.
  std::vector<size_t> lone_surrogates;
};

/// Depth is measured first because nlohmann parses any depth and then overflows the stack.
survey survey_text(std::string_view text) {
  survey found;
  size_t depth = 0;
  bool in_string = false;
  for (size_t at = 0; at < text.size() && !found.too_deep; ++at) {
    auto byte = text[at];
    if (byte == '"') {
      in_string = !in_string;
    } else if (byte == '\\') {
      auto unit = escaped_unit(text, at);
      if (is_high_surrogate(unit) && is_low_surrogate(escaped_unit(text, at + escape_length)))
        at += escape_length;
      else if (is_high_surrogate(unit) || is_low_surrogate(unit))
        found.lone_surrogates.push_back(at);
      ++at;
    } else if (!in_string && (byte == '[' || byte == '{')) {
      found.too_deep = ++depth > limits::message_depth;
    } else if (!in_string && (byte == ']' || byte == '}') && depth > 0) {
      --depth;
    }
  }
  return found;
}

notice invalid_at(size_t byte) {
  return {"json-invalid", {{"byte", safe_text{byte}}}};
}

} // namespace

outcome<json> parse_json(std::string_view text) {
  if (text.size() > limits::message_bytes)
    return notice{"message-too-large", {{"limit", safe_text{limits::message_bytes >> 20U}}}};
  // nlohmann would take a NUL for the end of the input.
  if (auto nul = text.find('\0'); nul != std::string_view::npos)
    return invalid_at(nul + 1);
  auto found = survey_text(text);
  if (found.too_deep)
    return notice{"message-too-deep", {{"limit", safe_text{limits::message_depth}}}};
  std::string mended;
  if (!found.lone_surrogates.empty()) {
    mended = text;
    for (auto at : found.lone_surrogates)
      mended.replace(at, escape_length, "\\ufffd");
    text = mended;
  }
  try {
    return outcome<json>{boost::system::in_place_value, json::parse(text)};
  } catch (const json::parse_error& error) {
    return invalid_at(error.byte);
  } catch (const json::out_of_range&) {
    return notice{"json-number-too-large"};
  }
}

std::string dump_json(const json& value, int indent) {
  return value.dump(indent, ' ', false, json::error_handler_t::replace);
}

const json& member(const json& value, std::string_view key) {
  static const json absent;
  auto found = value.find(key);
  return found == value.end() ? absent : *found;
}

std::string_view string_member(const json& value, std::string_view key) {
  const auto& found = member(value, key);
  return found.is_string() ? found.get_ref<const std::string&>() : std::string_view{};
}

std::optional<int64_t> integer_member(const json& value, std::string_view key) {
  const auto& found = member(value, key);
  if (found.is_number_unsigned() && found.get<uint64_t>() > INT64_MAX)
    return std::nullopt;
  return found.is_number_integer() ? std::optional{found.get<int64_t>()} : std::nullopt;
}

} // namespace workbench
