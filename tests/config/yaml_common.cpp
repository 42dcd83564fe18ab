#include "tests/config/yaml_readers.hpp"

#include <boost/test/unit_test.hpp>

#include <random>

using namespace workbench;

namespace {

/// Whether the quick reader took the text. If so, yaml-cpp must have read the same.
bool is_taken_rightly(const std::string& text) {
  auto read = test::read_both_ways(text);
  if (!read)
    return false;
  BOOST_REQUIRE_MESSAGE(read->quick == read->slow, text << "\nquick:\n"
                                                        << read->quick << "yaml-cpp:\n"
                                                        << read->slow);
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
