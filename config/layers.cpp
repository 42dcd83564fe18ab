#include "config/layers.hpp"

#include "config/env_file.hpp"
#include "config/files.hpp"
#include "messages/ascii.hpp"
#include "messages/limits.hpp"
#include "messages/utf8.hpp"

#include <pwd.h>
#include <unistd.h>

#include <set>

namespace workbench {

namespace fs = std::filesystem;

namespace {

constexpr std::string_view patch_file_name = "cordis.patch.yml";
constexpr std::string_view manifest_name = "package.json";

source_location whole_file(const fs::path& file, layer kind) {
  return {safe_text::label(file.native()), 0, kind};
}

bool is_present(const fs::path& path) {
  std::error_code unseen;
  return fs::exists(path, unseen);
}

patch_layer read_layer(const fs::path& file, layer kind, const layer_stack* known) {
  auto text = read_config_file(file);
  if (text && known != nullptr)
    for (const auto& old : known->layers)
      if (old.file == file && old.where.layer == kind && old.text && old.text->expose() == *text)
        return old;
  if (text)
    return parse_layer(file, kind, std::move(*text));
  patch_layer unread{file, whole_file(file, kind)};
  auto is_optional = kind == layer::profile || kind == layer::home;
  if (!is_optional || text.error() != std::errc::no_such_file_or_directory)
    unread.problems.push_back(unreadable(text.error(), unread.where));
  return unread;
}

/// A `package.json`, and the means to report on it.
class manifest {
public:
  manifest(const fs::path& folder, layer kind, std::vector<config_problem>& problems)
      : where_{whole_file(folder / manifest_name, kind)}, problems_{problems} {
    auto text = read_config_file(folder / manifest_name);
    if (!text) {
      problems_.push_back(unreadable(text.error(), where_));
      return;
    }
    text_ = std::move(*text);
    if (text_.size() > limits::config_bytes)
      report(over_size_limit("file-too-large", limits::config_bytes));
    else if (text_.starts_with(byte_order_mark) || text_.find('\0') != std::string::npos)
      report({"manifest-encoding"});
    else
      parse();
  }

  bool is_valid() const { return value_.is_object(); }

  /// The value of `dsh.<section>.<key>`.
  const json& dsh(std::string_view section, std::string_view key) const {
    return member(member(member(value_, "dsh"), section), key);
  }

  /// Reports on the line where `name` is last mentioned.
  void report_at(std::string_view name, notice cause, severity level = severity::error) const {
    report(std::move(cause), text_.rfind('"' + std::string{name} + '"'), level);
  }

private:
  void parse() {
    // Only `dsh` matters, but Node refuses the whole file for a mistake anywhere.
    auto parsed = parse_json(decode_as_node(text_));
    if (parsed && parsed->is_object())
      value_ = std::move(*parsed);
    else if (!parsed && parsed.error().args.contains("byte"))
      report({"manifest-invalid"}, std::stoul(parsed.error().args.at("byte").str()) - 1);
    else
      report({"manifest-invalid"});
  }

  void report(notice cause, size_t offset = std::string::npos,
              severity level = severity::error) const {
    auto where = where_;
    if (offset != std::string::npos)
      where.line = 1 + static_cast<size_t>(std::ranges::count(text_.substr(0, offset), '\n'));
    problems_.push_back({std::move(cause), level, std::move(where)});
  }

  source_location where_;
  std::vector<config_problem>& problems_;
  std::string text_;
  json value_;
};

/// Looks in `node_modules` from `folder` upwards, as Node does.
std::optional<fs::path> find_package(const std::string& name, fs::path folder) {
  for (; folder.has_relative_path(); folder = folder.parent_path())
    if (auto candidate = folder / "node_modules" / name; is_present(candidate / manifest_name))
      return candidate;
  return std::nullopt;
}

/// dsh's installation comes first. We know it by the links that each boot leaves in `installed`.
std::optional<fs::path> find_bundle(const std::string& name, const fs::path& installed,
                                    const fs::path& folder) {
  if (is_present(installed / name / manifest_name))
    return installed / name;
  std::error_code unlinked;
  auto beside_dsh = find_package(name, fs::canonical(installed / "@deepseek-ai/dsh", unlinked));
  return beside_dsh ? beside_dsh : find_package(name, folder);
}

void read_bundle(const std::string& name, const fs::path& folder, const manifest& listing,
                 const layer_stack* known, layer_stack& stack) {
  auto installed = folder.parent_path() / "node_modules";
  auto report = [&](const char* code, severity level = severity::error) {
    listing.report_at(name, {code, {{"bundle", safe_text::label(name)}}}, level);
  };
  auto package = find_bundle(name, installed, folder);
  if (!package) {
    stack.has_all_bundles = false;
    // The next boot makes the links, and mends those of an installation that has moved.
    std::error_code unseen;
    if (is_present(installed) && !fs::is_symlink(installed / name, unseen))
      report("bundle-not-found");
    else if (!name.starts_with("@deepseek-ai/"))
      report("bundle-not-found", severity::warning);
    return;
  }
  manifest own{*package, layer::bundle, stack.problems};
  const auto& patch = own.dsh("bundle", "patch");
  if (patch.is_string()) {
    auto file = *package / fs::path{patch.get<std::string>()}.relative_path();
    stack.layers.push_back(read_layer(file.lexically_normal(), layer::bundle, known));
    return;
  }
  stack.has_all_bundles = false;
  if (own.is_valid())
    report("bundle-without-patch");
}

void read_bundles(const fs::path& folder, const layer_stack* known, layer_stack& stack) {
  manifest listing{folder, layer::profile, stack.problems};
  auto names = listing.dsh("profile", "bundles");
  stack.has_all_bundles = listing.is_valid();
  if (!names.is_null() && !(names.is_array() && std::ranges::all_of(names, &json::is_string))) {
    stack.has_all_bundles = false;
    return listing.report_at("bundles", {"manifest-bundles-invalid"});
  }
  // dsh drops the web app from this list, which its earlier versions wrote.
  if (folder.filename() == "headless" &&
      names ==
          json{"@deepseek-ai/dsh-base", "@deepseek-ai/dsh-web-app", "@deepseek-ai/dsh-headless"})
    names.erase(1);
  for (const auto& name : names)
    read_bundle(name.get<std::string>(), folder, listing, known, stack);
}

bool is_profile_name(std::string_view name) {
  return !name.empty() && name != "." && name != ".." && name != "node_modules" &&
         name.find_first_of("/\\") == std::string_view::npos;
}

fs::path user_home(const environment& env) {
  if (auto home = variable_in(env, "HOME"); !home.empty())
    return home;
  const auto* account = getpwuid(getuid());
  return account == nullptr ? "/" : account->pw_dir;
}

} // namespace

fs::path default_home(const environment& env) {
  auto home = variable_in(env, "DSH_HOME");
  if (ascii::trim(home).empty())
    home = "~/.dsh";
  if (home == "~" || home.starts_with("~/"))
    home.replace(0, 1, user_home(env));
  return resolve_path(home);
}

bool is_missing_package(const layer_stack& stack, const std::string& plugin) {
  if (plugin.starts_with('.') || plugin.starts_with('/') || plugin.find(':') != std::string::npos)
    return false;
  auto name =
      plugin.substr(0, plugin.find('/', plugin.starts_with('@') ? plugin.find('/') + 1 : 0));
  auto installed = stack.folder.parent_path() / "node_modules";
  return !stack.folder.empty() && is_present(installed) &&
         !find_bundle(name, installed, stack.folder);
}

std::set<std::string> profiles_in(const fs::path& home) {
  std::set<std::string> names{"headless", "web"};
  std::error_code unseen;
  for (fs::directory_iterator at{home / "profiles", unseen}, end; at != end; at.increment(unseen))
    if (is_present(at->path() / manifest_name))
      names.insert(at->path().filename());
  return names;
}

patch_layer parse_layer(const fs::path& file, layer kind, std::string text) {
  patch_layer parsed{file, whole_file(file, kind), secret{std::move(text)}};
  auto report = [&](notice cause, size_t line, severity level = severity::error) {
    parsed.problems.push_back({std::move(cause), level, {parsed.where.file, line, kind}});
  };
  auto document = parse_yaml(parsed.text->expose());
  if (!document) {
    report(document.error().cause, document.error().line);
  } else if (document->value.is_null()) {
    report({"yaml-empty"}, 1);
  } else if (!document->value.is_array()) {
    report({"yaml-not-a-list"}, document->place.line);
  } else {
    for (const auto& [cause, line] : document->warnings)
      report(cause, line, severity::warning);
    parsed.document = std::make_shared<const yaml_document>(std::move(*document));
  }
  return parsed;
}

outcome<layer_stack> read_layers(const profile_location& location, const environment& inherited,
                                 const layer_stack* known) {
  auto home = resolve_path(location.home);
  auto folder = home / "profiles" / location.name;
  std::error_code error;
  // One that we may not look at is there, and reading it will say why it fails.
  auto is_created =
      is_profile_name(location.name) && (fs::exists(folder / manifest_name, error) || error);
  if (!is_created && location.name != "web" && location.name != "headless")
    return notice{"profile-not-found",
                  {{"name", safe_text::label(location.name)},
                   {"home", safe_text::label(home.native())},
                   {"known", safe_text::list(profiles_in(home))}}};
  layer_stack stack{.has_all_bundles = is_created, .folder = folder, .dsh = location.dsh};
  if (is_created)
    read_bundles(folder, known, stack);
  stack.layers.push_back(read_layer(folder / patch_file_name, layer::profile, known));
  stack.layers.push_back(read_layer(home / patch_file_name, layer::home, known));
  for (const auto& file : location.patch_files)
    stack.layers.push_back(read_layer(resolve_path(file), layer::patch_flag, known));
  stack.env = secret{layered_environment(location, inherited, stack.problems)};
  return stack;
}

} // namespace workbench
