#include "adapters/cli/completion.hpp"

#include "config/catalog.hpp"
#include "config/layers.hpp"
#include "config/row_book.hpp"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <re2/re2.h>

#include <set>

namespace workbench {

namespace {

using word_set = std::set<std::string>;

/// What the words before the cursor have said.
struct command_line {
  const CLI::App* verb = nullptr;
  /// The option whose value comes next.
  const CLI::Option* open_option = nullptr;
  size_t positionals = 0;
  /// After `--` come a server's own words.
  bool is_past_dashes = false;
  profile_location location;
};

/// A path as the shell would pass it on, short of running or substituting anything.
std::filesystem::path unquoted(std::string word, const environment& env) {
  if (auto home = env.find("HOME"); home != env.end() && word.starts_with("~/"))
    word.replace(0, 1, home->second);
  std::erase_if(word,
                [](char letter) { return letter == '"' || letter == '\'' || letter == '\\'; });
  return word;
}

class completer {
public:
  completer(const CLI::App& app, const environment& env) : app_{app}, env_{env} {
    std::error_code ignored;
    line_.location = {default_home(env), "web", {}, std::filesystem::current_path(ignored)};
  }

  void take(const std::string& word) {
    if (const auto* option = std::exchange(line_.open_option, nullptr))
      take_value(option->get_name(), word);
    else if (word == "--")
      line_.is_past_dashes = true;
    else if (word.starts_with('-'))
      take_option(word);
    else if (line_.verb != nullptr)
      ++line_.positionals;
    else if (auto verbs = app_.get_subcommands([&](auto* verb) { return verb->check_name(word); });
             !verbs.empty())
      line_.verb = verbs.front();
  }

  std::string answer(std::string word) {
    if (line_.is_past_dashes)
      return "files\n";
    if (auto equals = word.find('='); word.starts_with("--") && equals != std::string::npos) {
      take(word.substr(0, equals));
      word.erase(0, equals + 1);
    }
    if (line_.open_option == nullptr && word.starts_with('-'))
      return offer(option_names(), word);
    if (line_.open_option == nullptr && line_.verb == nullptr)
      return offer(verb_names(), word);
    const auto* slot = line_.open_option != nullptr ? line_.open_option : next_positional();
    if (slot == nullptr)
      return offer({}, word);
    auto form = slot->get_positional() ? slot->get_name() : slot->get_option_text();
    if (form == "DIR")
      return "folders\n";
    if (form == "FILE" || form == "LOG")
      return "files\n";
    auto values = values_of(*slot, form);
    // Names come from files. One that needs quoting, or would pass for an option, is not offered.
    static const RE2 plain{R"(\w[\w.-]*)"};
    std::erase_if(values, [](const auto& value) { return !RE2::FullMatch(value, plain); });
    return offer(values, word);
  }

private:
  static std::string offer(const word_set& words, const std::string& start) {
    std::string lines = "words\n";
    for (const auto& word : words)
      if (word.starts_with(start))
        lines.append(word).append("\n");
    return lines;
  }

  void take_option(const std::string& word) {
    auto equals = word.find('=');
    for (const auto* option : options())
      if (option->check_name(word.substr(0, equals)) && option->get_items_expected_max() > 0)
        line_.open_option = option;
    if (line_.open_option != nullptr && equals != std::string::npos)
      take(word.substr(equals + 1));
  }

  void take_value(const std::string& option, const std::string& word) {
    if (option == "--home")
      line_.location.home = line_.location.launch_folder / unquoted(word, env_);
    else if (option == "--profile")
      line_.location.name = unquoted(word, env_);
    else if (option == "--patch")
      line_.location.patch_files.push_back(unquoted(word, env_));
  }

  std::vector<const CLI::Option*> options() const {
    auto all = app_.get_options();
    if (line_.verb != nullptr)
      std::ranges::copy(line_.verb->get_options(), std::back_inserter(all));
    return all;
  }

  word_set option_names() const {
    word_set names;
    for (const auto* option : options())
      for (const auto& name : option->get_lnames())
        names.insert("--" + name);
    return names;
  }

  word_set verb_names() const {
    word_set names;
    for (const auto* verb : app_.get_subcommands({})) {
      names.insert(verb->get_name());
      names.insert(verb->get_aliases().begin(), verb->get_aliases().end());
    }
    return names;
  }

  const CLI::Option* next_positional() const {
    auto left = line_.positionals;
    for (const auto* option : line_.verb->get_options())
      if (option->get_positional() && (left-- == 0 || option->get_items_expected_max() > 1))
        return option;
    return nullptr;
  }

  word_set server_names() const {
    auto files = load_profile(line_.location, env_);
    if (!files)
      return {};
    row_book book{files->env};
    book.load(*std::move(files));
    word_set names;
    for (const auto& entry : book.entries())
      names.insert(entry.info.name.str());
    return names;
  }

  word_set values_of(const CLI::Option& slot, const std::string& form) const {
    auto name = slot.get_name();
    auto is_known_name = name == "NAME" && line_.positionals == 0 && !line_.verb->check_name("add");
    if (name == "--profile")
      return profiles_in(line_.location.home);
    word_set values;
    if (name == "SERVER" || name == "--stdio" || is_known_name)
      values = server_names();
    if (name == "--catalog")
      for (const auto& entry : catalog_with({}))
        values.insert(entry.id);
    // Fixed choices stand in the help: as `a|b` for the value, or as `a, b or c` for all its text.
    static const RE2 choices{R"(\w+( \(the default\))?(, \w+)* or \w+)"};
    static const RE2 choice{R"((?:^|, | or |\|)([a-z]+))"};
    re2::StringPiece text{RE2::FullMatch(slot.get_description(), choices) ? slot.get_description()
                                                                          : form};
    for (std::string word; RE2::FindAndConsume(&text, choice, &word);)
      values.insert(word);
    return values;
  }

  const CLI::App& app_;
  const environment& env_;
  command_line line_;
};

} // namespace

std::string complete_words(const CLI::App& app, std::istream& typed, const environment& env) {
  completer line{app, env};
  std::string last;
  std::getline(typed, last, '\0');
  for (std::string next; std::getline(typed, next, '\0'); last = next)
    line.take(last);
  return line.answer(last);
}

} // namespace workbench
