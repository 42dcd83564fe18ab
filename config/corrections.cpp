#include "config/corrections.hpp"

#include "messages/ascii.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <re2/re2.h>

#include <algorithm>
#include <cstring>
#include <sstream>
#include <utility>

namespace workbench {

namespace {

using re2::LazyRE2;
using re2::RE2;
using re2::StringPiece;

std::string_view view(StringPiece piece) {
  return {piece.data(), piece.size()};
}

/// Each part with its punctuation, so that a change to one leaves the others as they were written.
struct url_parts {
  std::string scheme;
  std::string userinfo;
  std::string host;
  std::string port;
  std::string path;
  std::string query;

  std::string text() const { return scheme + userinfo + host + port + path + query; }
};

// Not Boost.URL: version 1.81 reads the host `127.0.0.1.example.com` as `127.0.0.1`.
std::optional<url_parts> parse_url(std::string_view text) {
  static const LazyRE2 form{
      R"((?i)(https?://)([^/\\?#]*@)?(\[[\da-f:.]+\]|[^/\\?#:@]+)(:\d+)?(/[^?#]*)?([?#].*)?)"};
  url_parts url;
  text = ascii::trim(text);
  if (!RE2::FullMatch({text.data(), text.size()}, *form, &url.scheme, &url.userinfo, &url.host,
                      &url.port, &url.path, &url.query))
    return {};
  return url;
}

/// The position of the first option after `docker run`, `podman exec` and their like.
std::optional<size_t> first_container_option(std::string_view command,
                                             const std::vector<std::string>& args) {
  auto engine = std::filesystem::path{command}.filename();
  if (engine != "docker" && engine != "podman" && engine != "nerdctl")
    return {};
  size_t verb = !args.empty() && args.front() == "container" ? 1 : 0;
  if (verb == args.size() || (args[verb] != "run" && args[verb] != "exec"))
    return {};
  return verb + 1;
}

} // namespace

std::optional<placeholder> find_placeholder(std::string_view text) {
  if (text.find('$') == std::string_view::npos)
    return {};
  // Passwords and program text hold `$` too, so a name must be in capitals, be one that the editors
  // define, or be the whole value.
  static const LazyRE2 forms[] = {
      {R"((\$\{((?:env:)(\w+))(?::-([^}]*))?\}))"},
      {R"((\$\{(([A-Z_][A-Z0-9_]*))(?::-([^}]*))?\}))"},
      {R"((\$\{((?:input|config|command):[\w.-]+|workspaceFolder\w*|userHome)()(?::-([^}]*))?\}))"},
      {R"(^(?:Bearer )?(\$\{(([A-Za-z_]\w*))(?::-([^}]*))?\})$)"},
      {R"(^(?:Bearer )?(\$(([A-Z][A-Z0-9]*(?:_[A-Z0-9]+)+))(?::-([^}]*))?)$)"},
  };
  StringPiece whole;
  StringPiece name;
  StringPiece variable;
  StringPiece fallback;
  for (const auto& form : forms)
    if (RE2::PartialMatch({text.data(), text.size()}, *form, &whole, &name, &variable, &fallback))
      return placeholder{view(whole), view(name), view(variable),
                         fallback.data() == nullptr ? std::nullopt : std::optional{view(fallback)}};
  return {};
}

std::optional<std::string> expand_path(std::string_view path, std::string_view home) {
  static const LazyRE2 quoted{R"re("([^"]+)"|'([^']+)')re"};
  static const LazyRE2 in_home{R"((?:~|\$HOME|\$\{(?:HOME|env:HOME|userHome)\})(/.*)?)"};
  auto expanded = boost::trim_copy(std::string{path});
  if (RE2::FullMatch(expanded, *quoted))
    expanded = expanded.substr(1, expanded.size() - 2);
  if (std::string rest; RE2::FullMatch(expanded, *in_home, &rest))
    expanded = std::string{home} + rest;
  return expanded == path ? std::nullopt : std::optional{std::move(expanded)};
}

std::vector<std::string> split_command_line(std::string_view line) {
  std::vector<std::string> words;
  auto in_word = false;
  char quote = 0;
  for (size_t at = 0; at < line.size(); ++at) {
    auto next = line[at];
    if (quote == 0 && (next == ' ' || next == '\t' || next == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true))
      words.emplace_back();
    auto escapes = next == '\\' && at + 1 < line.size() &&
                   (quote == 0 || (quote == '"' && (line[at + 1] == '"' || line[at + 1] == '\\')));
    if (escapes)
      words.back() += line[++at];
    else if (quote != 0 && next == quote)
      quote = 0;
    else if (quote == 0 && (next == '"' || next == '\''))
      quote = next;
    else
      words.back() += next;
  }
  return words;
}

bool needs_shell(std::string_view line) {
  static const LazyRE2 syntax{
      R"re(^\s*\w+=|^(?:[^'"\\]|\\.|'[^']*'|"[^"]*")*(?:[|&;<>$`]|"[^"]*[$`]))re"};
  return RE2::PartialMatch({line.data(), line.size()}, *syntax);
}

std::optional<std::vector<std::string>> with_stdin_flags(std::string_view command,
                                                         const std::vector<std::string>& args) {
  // Every other option takes a value, which is how the image is told from one.
  static const LazyRE2 long_switch{
      "--(rm|rmi|init|privileged|read-only|publish-all|quiet|no-healthcheck|oom-kill-disable"
      "|sig-proxy|replace|env-host|no-hosts|use-api-socket|disable-content-trust|tls-verify)"};
  static const LazyRE2 short_switches{"-([itdPq]*)(.*)"};
  static const LazyRE2 unwanted{"--(tty|detach)(=true)?|--interactive=false"};

  auto first = first_container_option(command, args);
  if (!first)
    return {};
  auto next = args.begin() + static_cast<ptrdiff_t>(*first);
  std::vector<std::string> corrected{args.begin(), next};
  auto interactive = false;
  while (next != args.end() && next->starts_with('-') && *next != "--") {
    auto option = *next++;
    auto takes_value = false;
    if (option.starts_with("--")) {
      if (RE2::FullMatch(option, *unwanted))
        continue;
      auto is_interactive = option == "--interactive" || option == "--interactive=true";
      interactive |= is_interactive;
      takes_value = !is_interactive && option.find('=') == std::string::npos &&
                    !RE2::FullMatch(option, *long_switch);
    } else {
      std::string switches;
      std::string rest;
      RE2::FullMatch(option, *short_switches, &switches, &rest);
      std::erase_if(switches, [](char letter) { return letter == 't' || letter == 'd'; });
      interactive |= switches.find('i') != std::string::npos;
      takes_value = rest.size() == 1;
      option = "-" + switches.append(rest);
    }
    if (option != "-")
      corrected.push_back(std::move(option));
    if (takes_value && next != args.end())
      corrected.push_back(*next++);
  }
  if (!interactive)
    corrected.insert(corrected.begin() + static_cast<ptrdiff_t>(*first), "-i");
  corrected.insert(corrected.end(), next, args.end());
  return corrected == args ? std::nullopt : std::optional{std::move(corrected)};
}

bool is_loopback_url(std::string_view url) {
  static const LazyRE2 loopback{R"((?i)localhost|127(\.\d+){3}|\[::1\])"};
  auto parts = parse_url(url);
  return parts && RE2::FullMatch(parts->host, *loopback);
}

std::optional<std::string> with_other_loopback(std::string_view url) {
  auto parts = parse_url(url);
  if (!parts || (parts->host != "127.0.0.1" && parts->host != "[::1]"))
    return {};
  parts->host = parts->host == "[::1]" ? "127.0.0.1" : "[::1]";
  return parts->text();
}

std::optional<std::string> with_other_scheme(std::string_view url) {
  auto parts = parse_url(url);
  if (!parts)
    return {};
  auto secure = boost::iequals(parts->scheme, "https://");
  parts->scheme = secure ? "http://" : "https://";
  if (parts->port.empty())
    parts->port = secure ? ":443" : ":80";
  return parts->text();
}

std::optional<std::string> origin_of(std::string_view url) {
  auto parts = parse_url(url);
  if (!parts)
    return {};
  return parts->scheme + parts->host + parts->port;
}

std::vector<std::string> with_other_paths(std::string_view url) {
  auto parts = parse_url(url);
  if (!parts)
    return {};
  auto given = parts->path;
  auto base = boost::trim_right_copy_if(given, [](char next) { return next == '/'; });
  auto sibling = base.substr(0, base.rfind('/')) + "/mcp";
  std::vector<std::string> tried{given.empty() ? "/" : given};
  std::vector<std::string> urls;
  for (const auto& path : {sibling, base.ends_with("/mcp") ? sibling : base + "/mcp",
                           std::string{"/mcp"}, std::string{"/"}}) {
    if (std::ranges::count(tried, path) != 0)
      continue;
    tried.push_back(path);
    parts->path = path;
    urls.push_back(parts->text());
  }
  return urls;
}

std::vector<std::filesystem::path> folders_on(const std::string& search_path) {
  std::vector<std::filesystem::path> folders;
  std::istringstream list{search_path};
  for (std::string folder; std::getline(list, folder, ':');)
    folders.emplace_back(folder);
  return folders;
}

std::vector<std::filesystem::path> usual_folders(const environment& env) {
  auto variable = [&](const char* name) { return env.contains(name) ? env.at(name) : ""; };
  auto folders = folders_on(variable("PATH"));
  if (std::filesystem::path home = variable("HOME"); home.is_absolute()) {
    auto nvm = env.contains("NVM_DIR") ? std::filesystem::path{env.at("NVM_DIR")} : home / ".nvm";
    std::vector<std::filesystem::path> releases;
    std::error_code error;
    for (std::filesystem::directory_iterator next{nvm / "versions/node", error}, end;
         !error && next != end; next.increment(error))
      releases.push_back(next->path() / "bin");
    std::ranges::sort(releases, [](const auto& left, const auto& right) {
      return ::strverscmp(left.c_str(), right.c_str()) > 0;
    });
    folders.insert(folders.end(), releases.begin(), releases.end());
    for (const auto* folder :
         {".volta/bin", ".pyenv/shims", ".local/bin", ".cargo/bin", ".bun/bin", ".deno/bin",
          "go/bin", ".asdf/shims", ".local/share/mise/shims", ".local/share/pnpm"})
      folders.push_back(home / folder);
  }
  folders.insert(folders.end(), {"/usr/local/bin", "/home/linuxbrew/.linuxbrew/bin", "/snap/bin"});
  return folders;
}

bool is_program_text(std::string_view command, std::string_view option) {
  return option == "-c" || option == "-lc" || option == "-ec" || option == "--eval" ||
         (option == "-e" && std::filesystem::path{command}.filename() == "node");
}

} // namespace workbench
