#include "adapters/text/messages.hpp"

#include <unordered_map>

namespace workbench {

namespace {

// Not `constexpr`: measuring every text takes more steps than clang allows.
const message table[] = {
#include "adapters/text/table/diagnoses/evidence.inc"
#include "adapters/text/table/diagnoses/host.inc"
#include "adapters/text/table/diagnoses/http.inc"
#include "adapters/text/table/diagnoses/protocol.inc"
#include "adapters/text/table/diagnoses/row.inc"
#include "adapters/text/table/diagnoses/stdio.inc"
#include "adapters/text/table/edits.inc"
#include "adapters/text/table/errors.inc"
#include "adapters/text/table/files.inc"
#include "adapters/text/table/history.inc"
#include "adapters/text/table/host.inc"
#include "adapters/text/table/interchange.inc"
#include "adapters/text/table/journal.inc"
#include "adapters/text/table/monitor.inc"
#include "adapters/text/table/output.inc"
#include "adapters/text/table/page.inc"
#include "adapters/text/table/rescue.inc"
#include "adapters/text/table/rows.inc"
#include "adapters/text/table/session.inc"
#include "adapters/text/table/settings.inc"
#include "adapters/text/table/usage.inc"
#include "adapters/text/table/writes.inc"
};

const message* find_message(std::string_view code) {
  static const auto by_code = [] {
    std::unordered_map<std::string_view, const message*> index;
    for (const auto& entry : table)
      index.emplace(entry.code, &entry);
    return index;
  }();
  auto found = by_code.find(code);
  return found == by_code.end() ? nullptr : found->second;
}

std::optional<std::string> value_of(const notice& what, std::string_view name, language lang) {
  if (name == "cause" && !what.cause.empty())
    return translate(what.cause.front(), lang);
  auto found = what.args.find(std::string{name});
  return found == what.args.end() ? std::nullopt : std::optional{found->second.str()};
}

} // namespace

std::span<const message> message_table() {
  return table;
}

bool has_message(std::string_view code) {
  return find_message(code) != nullptr;
}

std::string translate(const notice& what, language lang) {
  const auto* entry = find_message(what.code);
  if (entry == nullptr)
    return what.code;
  // Braces that name no argument stay, so that a text can show `${VAR}` or JSON as it is.
  auto rest = entry->texts.at(static_cast<size_t>(lang));
  std::string text;
  for (auto open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    auto close = rest.find('}', open);
    auto name = close == std::string_view::npos ? "" : rest.substr(open + 1, close - open - 1);
    auto value = value_of(what, name, lang);
    text.append(rest, 0, open).append(value.value_or("{"));
    rest.remove_prefix(value ? close + 1 : open + 1);
  }
  return text += rest;
}

} // namespace workbench
