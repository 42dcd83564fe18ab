// Prints what the config layer makes of its input, for the tests to compare with dsh and Node.
//   compose_driver profile HOME NAME [PATCH...]   the composed entries, the servers and the
//   problems compose_driver yaml|env|check                 one answer for each item of a JSON list
//   on stdin
#include "adapters/text/messages.hpp"
#include "config/compose.hpp"
#include "config/env_file.hpp"
#include "config/server_check.hpp"
#include "config/server_config.hpp"

#include <iostream>
#include <span>

using namespace workbench;

namespace {

json entries_of(const std::vector<loader_entry*>& entries) {
  auto list = json::array();
  for (const auto* row : entries) {
    auto fields = *row->inserted.value;
    for (const auto& [key, field] : row->fields)
      fields[key] =
          key == "config" && field.value->is_array() ? entries_of(row->children) : *field.value;
    list.push_back(std::move(fields));
  }
  return list;
}

json problems_of(const std::vector<config_problem>& problems) {
  auto list = json::array();
  for (const auto& [cause, level, where, in_this_shell, stops] : problems)
    list.push_back({{"code", cause.code},
                    {"message", translate(cause, language::en)},
                    {"stopsBoot", level == severity::error},
                    {"file", where.file},
                    {"line", where.line}});
  return list;
}

json profile_of(std::span<char*> args) {
  auto stack = read_layers({args[0], args[1], {args.begin() + 2, args.end()}, "."}, {});
  if (!stack)
    return {{"error", stack.error().code}};
  auto loaded = compose_profile(*stack);
  auto servers = json::array();
  for (const auto& row : loaded.rows) {
    auto enabled = is_enabled(row.disabled.expose());
    servers.push_back({{"id", row.entry_id},
                       {"enabled", enabled ? json(*enabled) : json{}},
                       {"config", row.config.expose()},
                       {"problems", problems_of(row.problems)}});
  }
  return {{"entries", entries_of(compose(*stack).roots)},
          {"servers", servers},
          {"problems", problems_of(loaded.problems)},
          {"env", loaded.env.expose()}};
}

json answer(std::string_view mode, const json& input) {
  if (mode == "check")
    return std::ranges::count(check_server_config(input), severity::error,
                              &config_fault::severity) == 0;
  if (mode == "env") {
    auto variables = json::object();
    for (const auto& assignment : parse_env_file(input.get<std::string>()))
      variables[assignment.name] = assignment.value;
    return variables;
  }
  auto document = parse_yaml(input.get<std::string>());
  if (!document)
    return {{"error", document.error().cause.code}, {"line", document.error().line}};
  return {{"value", document->value}};
}

} // namespace

int main(int argc, char** argv) {
  std::span args{argv + 1, argv + argc};
  auto output = json::array();
  if (args.size() >= 3)
    output = profile_of(args.subspan(1));
  else if (args.size() == 1)
    for (const auto& input : json::parse(std::cin))
      output.push_back(answer(args[0], input));
  else
    return 3;
  std::cout << dump_json(output) << '\n';
}
