#include "adapters/cli/invocation.hpp"

#include "adapters/cli/completion.hpp"
#include "adapters/cli/words.hpp"
#include "config/settings.hpp"
#include "messages/nearest.hpp"
#include "version.hpp"

#include <CLI/CLI.hpp>

#include <iostream>

namespace workbench {

namespace {

constexpr int64_t longest_timeout_ms = 600'000;
constexpr int64_t shortest_interval_ms = 1'000;
constexpr int64_t longest_interval_ms = 3'600'000;

constexpr auto footer = R"(Examples:
  mcp-workbench health
  mcp-workbench call everything echo '{"message":"hi"}'

Exit codes: 0 fine, 1 warning, 2 failed or critical, 3 bad usage or unreadable input.)";

CLI::App* add_verb(CLI::App& app, const char* name, const char* about) {
  return app.add_subcommand(name, about)
      ->footer("Run mcp-workbench --help for the common options.");
}

void declare_edit(CLI::App* command, edit_words& typed, bool can_unset) {
  auto repeated = [&](const char* name, auto& values, const char* form, const char* about) {
    command->add_option(name, values, about)->allow_extra_args(false)->option_text(form);
  };
  command->add_option("--url", typed.url, "Make it an HTTP server at this URL")->option_text("URL");
  command->add_option("--cwd", typed.cwd, "The folder in which the command runs")
      ->option_text("DIR");
  repeated("--env", typed.env, "K=V", "Store a variable for the command");
  repeated("--env-from", typed.env_from, "[K=]NAME",
           "Forward dsh's variable NAME, storing no secret");
  repeated("--header", typed.headers, "'K: V'", "Store a header");
  repeated("--header-from", typed.headers_from, "'K: [PREFIX] NAME'",
           "Fill a header from dsh's variable NAME, storing no secret");
  repeated("--set", typed.keys, "KEY=JSON",
           "Set any key, such as reconnect.maxAttempts=3; null removes it");
  if (can_unset) {
    repeated("--unset-env", typed.unset_env, "K", "Remove a variable");
    repeated("--unset-header", typed.unset_headers, "K", "Remove a header");
  }
  command->footer("A stdio server's command line goes last, after two dashes: -- COMMAND [ARG...]");
}

void declare_writes(CLI::App& app, invocation& into, words& typed) {
  auto verb = [&](const char* name, const char* about) {
    auto* command = add_verb(app, name, about);
    command->add_flag("-y,--yes", into.yes, "Approve the write without being asked");
    command->add_flag("--dry-run", typed.dry_run, "Only show what would be written");
    command->add_option("--layer", typed.layer, "The profile's file (the default), or the home's")
        ->check(CLI::IsMember({"profile", "home"}))
        ->option_text("profile|home");
    return command;
  };
  auto named_verb = [&](const char* name, const char* about) {
    auto* command = verb(name, about);
    command->add_option("NAME", typed.server, "The server's name")->required();
    return command;
  };
  auto* add = named_verb("add", "Add a server");
  declare_edit(add, typed.edit, false);
  add->add_option("--catalog", typed.catalog_id, "Start from this entry of the catalog")
      ->option_text("ID");
  auto* edit = named_verb("edit", "Change a server, keeping all that is not named");
  declare_edit(edit, typed.edit, true);
  for (auto* command : {add, edit})
    command->add_flag("--test", typed.test,
                      "Probe the new config, and write it only if that passes");
  named_verb("disable", "Switch a server off; its row stays in the file")->alias("remove");
  named_verb("enable", "Switch a server on");
  add_verb(app, "history", "List the writes that were made");
  verb("undo", "Take back the last write");
  add_verb(app, "lint", "Tell whether dsh will start, and if not, why");
  auto* repair = verb("repair", "Make the smallest change with which dsh starts");
  repair->remove_option(repair->get_option("--layer"));
  auto* fix =
      named_verb("fix", "Apply the fix that the diagnosis proposes, once a probe has proved it");
  for (auto* command : {edit, fix})
    command
        ->add_option("--allow-origin", into.allowed_origin,
                     "With --yes: let the probe send kept secrets to this new origin")
        ->option_text("ORIGIN");
  verb("import", "Bring in another client's servers; without FILE, list the configs found")
      ->add_option("FILE", typed.file, "The client's config, or - for standard input");
  add_verb(app, "export", "Print the servers as mcpServers JSON, without secrets");
  add_verb(app, "catalog", "List the servers that add --catalog knows");
}

void declare_monitoring(CLI::App& app, words& typed) {
  auto* monitor =
      add_verb(app, "monitor", "Probe for ever, keep an event log, and serve the page and metrics");
  monitor
      ->add_option("--listen", typed.monitor.listen,
                   "Where to serve (default: loopback, on a free port)")
      ->option_text("ADDR:PORT");
  monitor
      ->add_option("--interval", typed.interval_ms,
                   "The time between a server's probes (default: 60000)")
      ->check(CLI::Range(shortest_interval_ms, longest_interval_ms))
      ->option_text("MS");
  monitor->add_option("--log", typed.monitor.log, "The event log (default: in the dsh home)")
      ->option_text("FILE");
  monitor->add_option("--stdio", typed.monitor.stdio, "Probe this stdio server on the interval too")
      ->allow_extra_args(false)
      ->option_text("NAME|all");
  monitor->add_flag("--allow-actions", typed.monitor.allow_actions,
                    "Let the page and the API probe, call and write");

  auto* replay = add_verb(app, "replay", "Show the state, timeline and outages in an event log");
  replay->add_option("LOG", typed.replay.log, "The log; its rotated files are read too")
      ->required();
  replay
      ->add_option("--until", typed.replay.until, "Stop at epoch ms, an ISO 8601 time, or 10m ago")
      ->option_text("TIME");
  replay
      ->add_option("--listen", typed.replay.listen,
                   "Serve the page for this log instead of printing")
      ->option_text("ADDR:PORT");

  add_verb(app, "ack", "Accept the reported changes to a server's tools")
      ->add_option("SERVER", typed.server, "A server's name")
      ->required();
}

void declare(CLI::App& app, invocation& into, words& typed) {
  app.footer(footer);
  app.fallthrough()->allow_extras()->require_subcommand(0, 1);
  app.set_version_flag("--version", version);
  app.add_option("--home", typed.home, "The dsh home (default: $DSH_HOME, else ~/.dsh)")
      ->option_text("DIR");
  app.add_option("--profile", into.location.name, "The profile (default: web)")
      ->option_text("NAME");
  app.add_option("--patch", into.location.patch_files, "A further patch file; may be repeated")
      ->allow_extra_args(false)
      ->option_text("FILE");
  app.add_option("--lang", typed.lang, "en, zh, es, pt or hi")->option_text("L");
  app.add_flag("--json", into.as_json, "Print one JSON document, for errors too");

  auto verb = [&](const char* name, const char* about) { return add_verb(app, name, about); };
  auto timed_verb = [&](const char* name, const char* about) {
    auto* command = verb(name, about);
    command->add_option("--timeout", typed.timeout_ms, "How long to wait for a server")
        ->check(CLI::Range(int64_t{1}, longest_timeout_ms))
        ->option_text("MS");
    return command;
  };
  auto server_verb = [&](const char* name, const char* about) {
    auto* command = timed_verb(name, about);
    command->add_option("SERVER", typed.server, "A server's name")->required();
    return command;
  };

  verb("status", "List the servers and where each is set; starts nothing (the default)")
      ->add_option("SERVER", typed.server, "Show only this one");

  auto* health = timed_verb("health", "Probe the servers and explain each failure");
  health->add_option("SERVER", typed.servers, "Probe only these");
  health->add_flag("-v,--verbose", into.verbose, "Show each probe's phases and their times");

  auto* tools = timed_verb("tools", "List the tools as the model sees them");
  tools->add_option("SERVER", typed.server, "List only this one's");
  tools
      ->add_option("--search", typed.search, "Only tools whose name or description has these words")
      ->option_text("TEXT");

  auto* call = server_verb("call", "Call one tool directly, outside dsh and its policy");
  call->add_option("TOOL", typed.subject, "The tool's own or public name")->required();
  call->add_option("JSON", typed.arguments, "The arguments, or - to read them from standard input");

  auto* resources = server_verb("resources", "List or read a server's resources");
  resources->add_option("ACTION", typed.action, "list (the default), templates or read");
  resources->add_option("URI", typed.subject, "The resource to read");
  resources->add_option("-o,--output", into.output, "Save what is read to this file")
      ->option_text("FILE");
  resources->add_flag("--force", into.overwrite, "Replace the file if it exists");

  auto* prompts = server_verb("prompts", "List or get a server's prompts");
  prompts->add_option("ACTION", typed.action, "list (the default) or get");
  prompts->add_option("NAME", typed.subject, "The prompt to get");
  prompts->add_option("JSON", typed.arguments, "Its arguments, or - for standard input");

  declare_writes(app, into, typed);
  declare_monitoring(app, typed);
  verb("embed", "Serve the dsh plugin on standard input and output");
}

/// Gives the words that are ours. After `add` or `edit`, those that follow `--` are a server's.
std::span<const char* const> split_off_command(std::span<const char* const> argv,
                                               std::vector<std::string>& command_line) {
  auto dashes = std::ranges::find(argv, std::string_view{"--"});
  // Before the verb stand only options, of which all but `--json` and `--a=b` take the next word.
  size_t verb = 1;
  for (std::string_view word; verb < argv.size() && (word = argv[verb]).starts_with("--");)
    verb += word == "--json" || word.find('=') != std::string_view::npos ? 1 : 2;
  std::string_view name = verb < argv.size() ? argv[verb] : "";
  if (dashes == argv.end() || (name != "add" && name != "edit"))
    return argv;
  command_line.assign(dashes + 1, argv.end());
  return {argv.begin(), dashes};
}

/// The first word that nothing took, with the verb or option that it is nearest to.
notice stray_word(CLI::App& app, const CLI::App* verb, std::string word) {
  std::vector<std::string> known;
  if (word.starts_with('-')) {
    for (const auto* owner : {static_cast<const CLI::App*>(&app), verb})
      for (const auto* option :
           owner != nullptr ? owner->get_options() : std::vector<const CLI::Option*>{})
        if (auto name = option->get_name();
            name.starts_with("--") && std::ranges::count(known, name) == 0)
          known.push_back(name);
    // What follows `=` may be a secret.
    return not_one_of({"unknown-option"}, word.substr(0, word.find('=')), known);
  }
  if (verb != nullptr && verb->get_option_no_throw("--url") != nullptr)
    return {"usage-command"};
  if (verb != nullptr)
    return {"too-many-words", {{"verb", safe_text::label(verb->get_name())}}};
  for (const auto* command : app.get_subcommands({}))
    known.push_back(command->get_name());
  return not_one_of({"unknown-word"}, word, known);
}

decltype(invocation::action) choose_action(CLI::App& app, const invocation& parsed,
                                           const words& typed) {
  auto verbs = app.get_subcommands();
  const auto* verb = verbs.empty() ? nullptr : verbs.front();
  auto stray = app.remaining(true);
  std::erase(stray, "--");
  if (!stray.empty())
    return stray_word(app, verb, stray.front());
  if (!typed.lang.empty() && !parsed.lang)
    return not_one_of({"unknown-word"}, typed.lang, {"en", "zh", "es", "pt", "hi"});
  if (!parsed.output.empty() && typed.action != "read")
    return notice{"usage-resources"};
  auto name = verb != nullptr ? verb->get_name() : "status";
  if (name == "embed")
    return invocation::embed{};
  if (name == "replay")
    return typed.replay;
  if (name == "monitor") {
    auto monitor = typed.monitor;
    if (typed.interval_ms)
      monitor.interval = milliseconds{*typed.interval_ms};
    return monitor;
  }
  auto asked = request_for(name, typed);
  if (!asked)
    return asked.error();
  return *std::move(asked);
}

} // namespace

invocation parse_invocation(std::span<const char* const> argv, const environment& env) {
  invocation parsed;
  words typed;
  CLI::App app{"A console for the MCP servers of DeepSeek Harness (dsh).", "mcp-workbench"};
  declare(app, parsed, typed);
  if (argv.size() == 2 && argv[1] == std::string_view{"__complete"})
    return {invocation::print{complete_words(app, std::cin, env)}};
  try {
    auto own = split_off_command(argv, typed.edit.command_line);
    app.parse(static_cast<int>(own.size()), own.data());
    parsed.lang = parse_language(typed.lang);
    parsed.action = choose_action(app, parsed, typed);
  } catch (const CLI::CallForVersion&) {
    parsed.action = invocation::print{std::string{version} + '\n'};
  } catch (const CLI::CallForHelp&) {
    parsed.action = invocation::print{app.help()};
  } catch (const CLI::ParseError& error) {
    parsed.as_json = std::ranges::count(argv, std::string_view{"--json"}) > 0;
    parsed.lang = parse_language(typed.lang);
    parsed.action = notice{"usage", {{"detail", redactor{}(error.what())}}};
  }
  std::error_code ignored;
  parsed.location.launch_folder = std::filesystem::current_path(ignored);
  parsed.location.home =
      typed.home.empty() ? default_home(env) : parsed.location.launch_folder / typed.home;
  return parsed;
}

} // namespace workbench
