#include "config/javascript.hpp"

#include "messages/ascii.hpp"
#include "messages/redactor_shapes.hpp"

#include <fmt/format.h>

#include <cmath>

namespace workbench {

using namespace ascii;
using std::string_view;

namespace {

/// The texts of the string literals in `source`. A template gives the texts around its `${}`.
std::vector<string_view> string_literals(string_view source) {
  std::vector<string_view> texts;
  // One item for each open brace: whether a template goes on after it.
  std::vector<bool> resumes_template;
  for (size_t at = 0; at < source.size(); ++at) {
    auto quote = source[at];
    if (quote == '{') {
      resumes_template.push_back(false);
    } else if (quote == '}' && !resumes_template.empty()) {
      quote = resumes_template.back() ? '`' : quote;
      resumes_template.pop_back();
    }
    if (!is_in(quote, "'\"`"))
      continue;
    auto start = ++at;
    auto interpolates = [&] { return quote == '`' && source.substr(at).starts_with("${"); };
    while (at < source.size() && source[at] != quote && !interpolates())
      at += source[at] == '\\' ? 2 : 1;
    texts.push_back(source.substr(start, at - start));
    if (at < source.size() && interpolates()) {
      resumes_template.push_back(true);
      ++at;
    }
  }
  return texts;
}

bool is_readable(string_view text) {
  auto extension = text.substr(text.rfind('.') + 1);
  auto is_variable = consists_of(text, [](char c) { return is_upper(c) || c == '_'; });
  return text.size() < 8 || is_variable || text.starts_with("node:") ||
         text.find("://") != string_view::npos || text.ends_with('=') ||
         (is_in(text[0], "/.~@-?&:") && !shapes::looks_random(text)) ||
         is_one_of(extension, {"js", "mjs", "cjs", "ts", "py", "sh", "json", "txt", "db", "exe"});
}

/// Whether what is joined to `text` is a credential, as after `'?token='` or `'Bearer '`.
bool announces_credential(string_view text) {
  if (text.empty() || !is_in(text.back(), "=: "))
    return false;
  text = text.substr(0, text.find_last_not_of("=: ") + 1);
  auto name = text.substr(text.find_last_of("?&#/ ") + 1);
  return shapes::is_credential_name(name) || same_letters(name, "basic");
}

} // namespace

bool is_truthy(const json& value) {
  if (value.is_number())
    return value != 0 && !std::isnan(value.get<double>());
  return !value.is_null() && value != false &&
         !(value.is_string() && value.get_ref<const std::string&>().empty());
}

std::string to_js_string(const json& value) {
  if (value.is_string())
    return value.get<std::string>();
  if (value.is_object())
    return "[object Object]";
  if (value.is_array()) {
    std::vector<std::string> items;
    std::ranges::transform(value, std::back_inserter(items), to_js_string);
    return fmt::format("{}", fmt::join(items, ","));
  }
  return value.is_number_float() ? fmt::format("{}", value.get<double>()) : dump_json(value);
}

bool is_same_value(const json& left, const json& right) {
  return left == right || json::to_cbor(left) == json::to_cbor(right);
}

std::string decode_as_node(std::string bytes) {
  if (consists_of(bytes, is_ascii))
    return bytes;
  return json::parse(dump_json(std::move(bytes))).get<std::string>();
}

std::vector<string_view> secret_literals(string_view source) {
  std::vector<string_view> secrets;
  string_view previous;
  for (auto text : string_literals(source)) {
    auto value = shapes::without_scheme(text);
    auto between = previous.empty() ? string_view{} : string_view{previous.end(), text.begin()};
    auto is_joined = consists_of(between, [](char c) { return is_in(c, "'\"`+ \n"); });
    auto is_announced = value != text || (is_joined && announces_credential(previous));
    if ((is_announced || !is_readable(value)) && !shapes::is_placeholder(value))
      secrets.push_back(value);
    previous = text;
  }
  return secrets;
}

std::string mask_literals(string_view source) {
  std::string masked;
  const auto* copied = source.begin();
  for (auto secret : secret_literals(source)) {
    masked.append(copied, secret.begin()).append("***");
    copied = secret.end();
  }
  return safe_text::label(masked.append(copied, source.end())).one_line().str();
}

} // namespace workbench
