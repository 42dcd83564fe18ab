#include "adapters/cli/verbs.hpp"

#include "config/dsh_traits.hpp"
#include "messages/settings.hpp"
#include "version.hpp"

#include <fmt/format.h>

namespace workbench {

namespace {

constexpr auto footer = R"(Examples:
  mcp-workbench health
  mcp-workbench call everything echo '{"message":"hi"}'
  mcp-workbench add --help

A verb that writes shows the change and asks first; undo takes it back.
Exit codes: 0 fine, 1 warning, 2 failed or critical, 3 bad usage or unreadable input.)";

constexpr auto verb_footer = "Run mcp-workbench --help for the common options.";

constexpr auto add_examples =
    R"(  mcp-workbench add notes --env-from NOTES_TOKEN -- node /srv/notes.js
  mcp-workbench add wiki --url https://example.com/mcp --header-from 'Authorization: Bearer WIKI_TOKEN'
  mcp-workbench add files --catalog filesystem -- ~/projects)";

constexpr auto edit_examples = R"(  mcp-workbench edit notes --set toolCallTimeoutMs=5000
  mcp-workbench edit notes --test -- node /srv/notes-2.js)";

CLI::App* add_verb(CLI::App& app, const char* name, const char* about) {
  return app.add_subcommand(name, about)->group("Verbs")->footer(verb_footer);
}

/// An option for one run that overrides `setting`, whose own default is `usual`.
void add_milliseconds(CLI::App* command, const char* name, std::optional<int64_t>& value,
                      millisecond_range range, const char* about, const char* setting,
                      milliseconds usual) {
  command
      ->add_option(
          name, value,
          fmt::format("{} (default: the setting {}, else {})", about, setting, usual.count()))
      ->check(CLI::Range(range.min, range.max))
      ->option_text("MS");
}

void declare_edit(CLI::App* command, edit_words& typed, bool can_unset, const char* examples) {
  auto repeated = [&](const char* name, auto& values, const char* form, const char* about) {
    command->add_option(name, values, about)->allow_extra_args(false)->option_text(form);
  };
  command->add_option("--url", typed.url, "Make it an HTTP server at this URL")->option_text("URL");
  command
      ->add_option("--cwd", typed.cwd,
                   "The folder in which the command runs (without one: where dsh was started)")
      ->option_text("DIR");
  repeated("--env", typed.env, "K=V", "Store a variable for the command, as plain text");
  repeated("--env-from", typed.env_from, "[K=]NAME",
           "Forward dsh's variable NAME, storing no secret");
  repeated("--header", typed.headers, "'K: V'", "Store a header, as plain text");
  repeated("--header-from", typed.headers_from, "'K: [PREFIX] NAME'",
           "Fill a header from dsh's variable NAME, storing no secret");
  repeated("--set", typed.keys, "KEY=JSON",
           "Set any key, such as reconnect.maxAttempts=3; null removes it");
  if (can_unset) {
    repeated("--unset-env", typed.unset_env, "K", "Remove a variable");
    repeated("--unset-header", typed.unset_headers, "K", "Remove a header");
  }
  command->footer(fmt::format(
      "A stdio server's command line goes last, after two dashes: -- COMMAND [ARG...]\n"
      "The options for variables, headers and keys may be repeated.\n\nExamples:\n{}\n\n{}",
      examples, verb_footer));
}

void declare_writes(CLI::App& app, invocation& into, words& typed) {
  auto verb = [&](const char* name, const char* about) {
    auto* command = add_verb(app, name, about);
    command->add_flag("-y,--yes", into.yes, "Approve the write without being asked");
    command->add_flag("--dry-run", typed.dry_run, "Only show what would be written");
    command
        ->add_option("--layer", typed.layer,
                     "Write the profile's file (the default), or the one that every profile shares")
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
  declare_edit(add, typed.edit, false, add_examples);
  add->add_option("--catalog", typed.catalog_id, "Start from this entry of mcp-workbench catalog")
      ->option_text("ID");
  auto* edit = named_verb("edit", "Change a server, keeping all that is not named");
  declare_edit(edit, typed.edit, true, edit_examples);
  for (auto* command : {add, edit})
    command->add_flag("--test", typed.test,
                      "Probe the new config, and write it only if that passes");
  named_verb("disable", "Switch a server off; its row stays in the file")->alias("remove");
  named_verb("enable", "Switch a server on");
  add_verb(app, "history", "List the writes that were made");
  verb("undo", "Take back the last write")
      ->get_option("--layer")
      ->description("Look only at the writes to this layer (default: both)");
  add_verb(app, "lint", "Tell whether dsh will start, and if not, why; runs the !!js expressions");
  auto* repair = verb("repair", "Make the smallest change with which dsh starts");
  repair->remove_option(repair->get_option("--layer"));
  auto* fix = verb("fix", "Apply the fix that the diagnosis proposes, once a probe has proved it");
  fix->add_option("SERVER", typed.server, "A server's name")->required();
  for (auto* command : {edit, fix})
    command
        ->add_option("--allow-origin", into.allowed_origin,
                     "With --yes: let the probe send the row's secrets to this new origin")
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
                   "Where to serve, without TLS (default: 127.0.0.1:0, a free port)")
      ->option_text("ADDR:PORT");
  add_milliseconds(monitor, "--interval", typed.interval_ms, interval_range,
                   "The time between a server's probes", "passiveProbeIntervalMs",
                   settings{}.passive_probe_interval);
  monitor
      ->add_option("--log", typed.monitor.log,
                   "The event log (default: mcp-workbench/PROFILE/monitor.jsonl in the dsh home)")
      ->option_text("FILE");
  monitor
      ->add_option("--stdio", typed.monitor.stdio,
                   "Probe this stdio server on the interval too; may be repeated (default: only at "
                   "the start and after a change)")
      ->allow_extra_args(false)
      ->option_text("NAME|all");
  monitor->add_flag("--allow-actions", typed.monitor.allow_actions,
                    "Let the page and the API probe, call and write (default: they only read)");

  auto* replay = add_verb(app, "replay", "Show the state, timeline and outages in an event log");
  replay
      ->add_option(
          "LOG", typed.replay.log,
          "The log, such as ~/.dsh/mcp-workbench/web/host.jsonl; its rotated files are read too")
      ->required();
  replay
      ->add_option("--until", typed.replay.until,
                   "Stop at epoch ms, an ISO 8601 time, or an age such as 10m (default: the end)")
      ->option_text("TIME");
  replay
      ->add_option("--listen", typed.replay.listen,
                   "Serve the page for this log, without TLS, instead of printing")
      ->option_text("ADDR:PORT");

  add_verb(app, "ack", "Accept the reported changes to a server's tools")
      ->add_option("SERVER", typed.server, "A server's name")
      ->required();
}

} // namespace

void declare_verbs(CLI::App& app, invocation& into, words& typed) {
  app.footer(footer);
  app.fallthrough()->allow_extras()->require_subcommand(0, 1);
  for (const auto& [label, shown] : {std::pair{"SUBCOMMAND", "VERB"},
                                     {"Positionals", "Arguments"},
                                     {"TEXT", ""},
                                     {"REQUIRED", ""}})
    app.get_formatter()->label(label, shown);
  app.set_help_flag("-h,--help", "Print this help");
  app.set_version_flag("--version", version, "Print the version");
  // An unset variable in `--home "$DIR"` must not send a write to the user's own home.
  auto not_empty = [](const std::string& path) { return std::string{path.empty() ? "empty" : ""}; };
  app.add_option("--home", typed.home, "The dsh home (default: $DSH_HOME, else ~/.dsh)")
      ->check(not_empty)
      ->option_text("DIR");
  app.add_option("--profile", into.location.name, "The profile (default: web)")
      ->option_text("NAME");
  app.add_option("--patch", into.location.patch_files, "A further patch file; may be repeated")
      ->allow_extra_args(false)
      ->option_text("FILE");
  app.add_option("--dsh", typed.dsh,
                 "Judge for this version of dsh (default: the one that is found, else the newest)")
      ->check([](const std::string& text) { return std::string{is_version(text) ? "" : "bad"}; })
      ->option_text("VERSION");
  app.add_option("--lang", typed.lang,
                 "The language of the output (default: the setting outputLanguage, else en)")
      ->option_text("en|zh|es|pt|hi");
  app.add_flag("--json", into.as_json, "Print one JSON document, for errors too");

  auto verb = [&](const char* name, const char* about) { return add_verb(app, name, about); };
  auto probing_verb = [&](const char* name, const char* about) {
    auto* command = verb(name, about);
    add_milliseconds(command, "--timeout", typed.timeout_ms, timeout_range,
                     "How long to wait for a server", "probeTimeoutMs", settings{}.probe_timeout);
    return command;
  };
  auto server_verb = [&](const char* name, const char* about) {
    auto* command = verb(name, about);
    add_milliseconds(command, "--timeout", typed.timeout_ms, timeout_range,
                     "How long to wait for the server", "trialTimeoutMs", settings{}.trial_timeout);
    command->add_option("SERVER", typed.server, "A server's name")->required();
    return command;
  };

  verb("status", "List the servers and where each is set; starts nothing (the default)")
      ->add_option("SERVER", typed.server, "Show only this one");

  auto* health = probing_verb("health", "Start or contact the servers, and explain each failure");
  health->add_option("SERVER", typed.servers, "Probe only these (default: every enabled one)");
  health->add_flag("-v,--verbose", into.verbose, "Show each probe's phases and their times");

  auto* tools = probing_verb(
      "tools", "Start or contact the servers, and list their tools as the model sees them");
  tools->add_option("SERVER", typed.server, "List only this one's (default: every enabled one's)");
  tools
      ->add_option("--search", typed.search, "Only tools whose name or description has these words")
      ->option_text("TEXT");

  auto* call = server_verb("call", "Call one tool directly, outside dsh and its policy");
  call->add_option("TOOL", typed.subject, "The tool's own or public name")->required();
  call->add_option("JSON", typed.arguments, "The arguments, or - for standard input (default: {})");

  auto* resources = server_verb("resources", "List or read a server's resources");
  resources->add_option("ACTION", typed.action, "list (the default), templates or read");
  resources->add_option("URI", typed.subject, "The resource to read");
  resources
      ->add_option("-o,--output", into.output,
                   "With read: save to this file (default: standard output)")
      ->option_text("FILE");
  resources->add_flag("--force", into.overwrite, "With --output: replace the file if it exists");

  auto* prompts = server_verb("prompts", "List or get a server's prompts");
  prompts->add_option("ACTION", typed.action, "list (the default) or get");
  prompts->add_option("NAME", typed.subject, "The prompt to get");
  prompts->add_option("JSON", typed.arguments,
                      "Its arguments, or - for standard input (default: {})");

  declare_writes(app, into, typed);
  declare_monitoring(app, typed);
  verb("embed", "Serve the dsh plugin on standard input and output; dsh runs this itself");
  verb("help", "Print this help, or that of a verb")
      ->add_option("VERB", typed.subject, "The verb to explain");
}

} // namespace workbench
