#include "actors/writer/diff.hpp"

#include <re2/re2.h>

namespace workbench {

namespace {

using lines = std::vector<std::string_view>;

/// Past this many lines without one in common, the rest counts as one change.
constexpr size_t longest_change = 400;

/// How many lines of each side to pass until they agree again.
std::pair<size_t, size_t> next_agreement(const lines& before, size_t from, const lines& after,
                                         size_t to) {
  for (size_t distance = 1; distance <= longest_change; ++distance)
    for (size_t removed = 0; removed <= distance && from + removed < before.size(); ++removed)
      if (auto added = distance - removed;
          to + added < after.size() && before[from + removed] == after[to + added])
        return {removed, added};
  return {before.size() - from, after.size() - to};
}

} // namespace

lines lines_of(std::string_view text) {
  lines found;
  while (!text.empty()) {
    auto line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    found.push_back(line.substr(0, line.size() - (line.ends_with('\r') ? 1 : 0)));
  }
  return found;
}

safe_text line_diff(std::string_view before, std::string_view after,
                    const std::function<safe_text(std::string_view)>& mask) {
  auto old_lines = lines_of(before);
  auto new_lines = lines_of(after);
  safe_text diff;
  const safe_text newline{"\n"};
  for (size_t from = 0, to = 0; from < old_lines.size() || to < new_lines.size();) {
    if (from < old_lines.size() && to < new_lines.size() && old_lines[from] == new_lines[to]) {
      ++from;
      ++to;
      continue;
    }
    auto [removed, added] = next_agreement(old_lines, from, new_lines, to);
    diff += safe_text{"@@ "} + safe_text{from + 1} + newline;
    for (; removed > 0; --removed)
      diff += safe_text{"- "} + mask(old_lines[from++]) + newline;
    for (; added > 0; --added)
      diff += safe_text{"+ "} + mask(new_lines[to++]) + newline;
  }
  return diff;
}

safe_text mask_unknown_line(std::string_view line, const redactor& redact) {
  static const RE2 parts{R"re(([\s#-]*(?:export )?)(?:("?[\w.-]+"?)(\s*:\s+|:$|=))?(.*))re", RE2::Latin1};
  static const RE2 open_key{R"re("?(id|name|serverName|transport|disabled)"?)re"};
  static const RE2 plain_value{R"re(["']?[\w@/:.-]*["']?,?)re"};
  static const RE2 punctuation{R"([\s\[\]{},.]*)"};
  std::string margin;
  std::string key;
  std::string separator;
  std::string value;
  RE2::FullMatch({line.data(), line.size()}, parts, &margin, &key, &separator, &value);
  auto is_open = RE2::FullMatch(value, punctuation) ||
                 (RE2::FullMatch(key, open_key) && RE2::FullMatch(value, plain_value));
  return redact(margin + key) + safe_text::label(separator) + (is_open ? redact(value) : safe_text{"***"});
}

} // namespace workbench
