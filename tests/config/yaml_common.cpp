#include "config/yaml_common.hpp"
#include "config/yaml_scalar.hpp"

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <random>
#include <sstream>

using namespace workbench;

namespace {

struct recorder final : YAML::EventHandler {
  void note(const char* what, const YAML::Mark& mark, const std::string& more) {
    events += fmt::format("{} at {} on {}: {}\n", what, mark.pos, mark.line, more);
  }
  void OnDocumentStart(const YAML::Mark&) override { events += "document\n"; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override { note("null", mark, ""); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override { note("alias", mark, ""); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                const std::string& text) override {
    note("scalar", mark, tag + " <" + text + ">");
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                       YAML::EmitterStyle::value style) override {
    note("list", mark, tag + std::to_string(style));
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                  YAML::EmitterStyle::value style) override {
    note("map", mark, tag + std::to_string(style));
  }
  void OnSequenceEnd() override { events += "end of list\n"; }
  void OnMapEnd() override { events += "end of map\n"; }

  std::string events;
};

/// Whether the quick reader took the text. If so, yaml-cpp must have read the same.
bool is_taken_rightly(const std::string& text) {
  auto disguised = disguise_for_yaml_cpp(text);
  recorder quick;
  if (!read_common_yaml(disguised, quick))
    return false;
  recorder slow;
  std::istringstream input{disguised};
  try {
    YAML::Parser parser{input};
    if (parser.HandleNextDocument(slow))
      parser.HandleNextDocument(slow);
  } catch (const YAML::Exception& error) {
    slow.events += error.msg;
  }
  BOOST_REQUIRE_MESSAGE(quick.events == slow.events, text << "\nquick:\n"
                                                          << quick.events << "yaml-cpp:\n"
                                                          << slow.events);
  return true;
}

const std::vector<std::string> samples{
    "[]\n",
    "# Mine\n- insert:\n    - id: a # why\n\n      config:\n        url: http://a.test:1/x?y=1#z\n",
    "- args:\n  - -y\n  - --flag=é\n  env:\n    'A': 'it''s'\n    B: \"\\\"\\\\\"\n- - a\n  - b",
    "- a: [x, 'y z', {k: !!js v, l: []}]\n  b: !!js p ?? 'q'\n  c: !!js \"r ? s : t\"\n",
    "- a: |\n    one\n\n      # two\n  b: >-\n    three\n    four\n\n- c:\n    d\n",
    "a:\n  b: 1\nc: {}\n"};

} // namespace

BOOST_AUTO_TEST_SUITE(common_yaml)

BOOST_AUTO_TEST_CASE(profiles_as_people_write_them_need_no_yaml_cpp) {
  for (const auto& text : samples)
    BOOST_TEST(is_taken_rightly(text), text);
}

BOOST_AUTO_TEST_CASE(whatever_it_takes_of_a_mangled_text_it_reads_as_yaml_cpp_does) {
  constexpr std::string_view pieces[] = {
      " ",  " ", "  ", "\n", "\n ",  "- ", "-",   ":",   ": ",    "#",
      " #", ",", "[",  "]",  "{",    "}",  "'",   "\"",  "\\",    "|",
      ">",  "a", "? ", "?",  "null", "~",  "&",   "*",   "!!js ", "é",
      "%",  "@", ".",  "\t", "\r",   "\v", "|\n", "---", "...",   "\xEF\xBB\xBF"};
  std::mt19937 random{6};
  size_t taken = 0;
  for (int round = 0; round < 30'000; ++round) {
    auto text = samples[random() % samples.size()];
    for (auto edits = 1 + random() % 3; edits > 0; --edits)
      text.replace(random() % (text.size() + 1), random() % 3,
                   random() % 4 == 0 ? "" : pieces[random() % std::size(pieces)]);
    taken += is_taken_rightly(text) ? 1 : 0;
  }
  BOOST_TEST(taken > 2000U);
}

BOOST_AUTO_TEST_SUITE_END()
