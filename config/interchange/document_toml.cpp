#include "config/interchange/document.hpp"

#include "messages/ascii.hpp"

#include <fmt/format.h>
#include <re2/re2.h>

#define TOML_HEADER_ONLY 1
#define TOML_ENABLE_FORMATTERS 0
#define TOML_MAX_NESTED_VALUES 64
// toml++ 3.3 asserts on some malformed files, just before it reports them.
#define TOML_ASSERT(condition) static_cast<void>(0)
#include <toml++/toml.h>

namespace workbench {

namespace {

static_assert(TOML_MAX_NESTED_VALUES == limits::config_depth);

/// toml++ limits nested values, but overflows the stack on a key with thousands of dots.
bool has_endless_key(std::string_view text) {
  static const re2::RE2 key{
      R"re((?m)(?:^|[\[{,])[ \t]*(?:(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*\.[ \t]*){64})re",
      re2::RE2::Latin1};
  return re2::RE2::PartialMatch({text.data(), text.size()}, key);
}

/// The first byte of the character at `place`, or 0.
char byte_at(std::string_view text, toml::source_position place) {
  for (size_t line = 1; line < place.line; ++line)
    text.remove_prefix(text.find('\n') + 1);
  text.remove_prefix(prefix_bytes(text, place.column - 1));
  return text.empty() ? '\0' : text[0];
}

notice explain(const toml::parse_error& error, std::string_view text) {
  auto says = [&](const char* words) { return error.description().find(words) != text.npos; };
  if (says("TOML_MAX_NESTED_VALUES"))
    return document_too_deep();
  if (ascii::is_in('\r', text) && !ascii::is_in('\n', text))
    return {"import-toml-line-ends"};
  auto place = error.source().begin;
  return {says("cannot redefine")                 ? "import-toml-repeated"
          : ascii::is_ascii(byte_at(text, place)) ? "import-toml-invalid"
                                                  : "import-lookalike",
          {{"line", safe_text{place.line}}, {"column", safe_text{place.column}}}};
}

class toml_converter {
public:
  outcome<json> run(const toml::table& table) && {
    auto value = convert(table, 0);
    if (refusal_)
      return *refusal_;
    return outcome<json>{boost::system::in_place_value, std::move(value)};
  }

private:
  json convert(const toml::node& node, size_t depth) {
    if (++nodes_ > limits::config_nodes)
      refusal_ = document_too_wide();
    else if (depth > limits::config_depth)
      refusal_ = document_too_deep();
    if (refusal_)
      return nullptr;
    if (const auto* table = node.as_table()) {
      auto members = json::object();
      for (const auto& [key, value] : *table)
        members[std::string{key.str()}] = convert(value, depth + 1);
      return members;
    }
    if (const auto* array = node.as_array()) {
      auto items = json::array();
      for (const auto& item : *array)
        items.push_back(convert(item, depth + 1));
      return items;
    }
    return scalar(node);
  }

  static json scalar(const toml::node& node) {
    if (const auto* text = node.as_string())
      return text->get();
    if (const auto* number = node.as_integer())
      return number->get();
    if (const auto* number = node.as_floating_point())
      return fmt::format("{}", number->get());
    if (const auto* flag = node.as_boolean())
      return flag->get();
    // No client takes a date or a time, and as a mapping it is refused wherever a text is due.
    return json::object();
  }

  size_t nodes_ = 0;
  std::optional<notice> refusal_;
};

} // namespace

outcome<json> parse_toml(std::string_view text) {
  if (has_endless_key(text))
    return document_too_deep();
  try {
    return toml_converter{}.run(toml::parse(text));
  } catch (const toml::parse_error& error) {
    return explain(error, text);
  }
}

} // namespace workbench
