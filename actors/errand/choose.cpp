#include "actors/errand/choose.hpp"

#include "messages/nearest.hpp"

#include <set>
#include <sstream>
#include <unordered_map>

namespace workbench {

namespace {

constexpr size_t max_names_chars = 400;

notice unknown_server(const status_reply& all, const std::string& name) {
  notice error{"unknown-server", {{"server", safe_text::label(name).head(100)}}};
  std::vector<std::string> names;
  std::set<std::string_view> seen;
  for (const auto& server : all.servers)
    if (seen.insert(server->state.row.name.str()).second)
      names.push_back(server->state.row.name.str());
  auto listed = names.empty() ? "-" : fmt::format("{}", fmt::join(names, ", "));
  error.args["configured"] = safe_text::label(listed).head(max_names_chars);
  if (auto nearest = nearest_name(name, names))
    error.args["nearest"] = safe_text::label(*nearest);
  return error;
}

} // namespace

outcome<status_reply> choose_servers(status_reply all, const std::vector<std::string>& names) {
  if (names.empty())
    return all;
  std::unordered_map<std::string_view, std::shared_ptr<const server_view>> by_name;
  auto rank = [](const server_view& server) {
    const auto& enabled = server.state.row.enabled;
    return enabled ? (*enabled ? 2 : 0) : 1;
  };
  for (const auto& server : all.servers) {
    auto& best = by_name[server->state.row.name.str()];
    if (!best || rank(*server) > rank(*best))
      best = server;
  }
  for (const auto& server : all.servers)
    by_name.emplace(server->state.row.key, server);
  status_reply chosen;
  std::set<const server_view*> taken;
  for (const auto& name : names) {
    auto found = by_name.find(name);
    if (found == by_name.end())
      return unknown_server(all, name);
    if (taken.insert(found->second.get()).second)
      chosen.servers.push_back(found->second);
  }
  return chosen;
}

bool is_safe_to_probe(const server_state& server) {
  auto status = server.connection.status;
  return !server.host_tools || server.row.transport != transport::stdio ||
         status == connection_status::waiting || status == connection_status::exhausted ||
         server.connection.entry_failed;
}

tools_reply choose_tools(const status_reply& chosen, std::string_view search) {
  std::istringstream stream{std::string{search}};
  std::vector<std::string> words{std::istream_iterator<std::string>{stream}, {}};
  auto matching = [&](const std::vector<tool_info>& tools) {
    std::vector<tool_info> found;
    std::ranges::copy_if(tools, std::back_inserter(found), [&](const tool_info& tool) {
      return std::ranges::all_of(words, [&](const std::string& word) {
        return contains_ignoring_case(tool.public_name, word) ||
               contains_ignoring_case(tool.raw_name.str(), word) ||
               contains_ignoring_case(tool.description.str(), word);
      });
    });
    return found;
  };
  tools_reply result{.unconfigured_tools = matching(chosen.unconfigured_tools)};
  for (const auto& server : chosen.servers) {
    if (server->state.row.enabled == false)
      continue;
    auto tools = known_tools(server->state);
    if (tools && !words.empty())
      tools = std::make_shared<const std::vector<tool_info>>(matching(*tools));
    result.listings.push_back({server, std::move(tools)});
  }
  return result;
}

} // namespace workbench
