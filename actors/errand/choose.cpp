#include "actors/errand/choose.hpp"

#include "messages/ascii.hpp"
#include "messages/row_name.hpp"

#include <sstream>

namespace workbench {

outcome<status_reply> choose_servers(status_reply all, const std::vector<std::string>& names) {
  if (names.empty())
    return all;
  std::vector<row_name> rows;
  rows.reserve(all.servers.size());
  for (const auto& server : all.servers) {
    const auto& row = server->state.row;
    rows.push_back({row.name.str(), row.key, row.enabled});
  }
  auto positions = find_rows(rows, names);
  if (!positions)
    return positions.error();
  status_reply chosen{.log_warning = std::move(all.log_warning), .dsh = std::move(all.dsh)};
  for (auto position : *positions)
    chosen.servers.push_back(all.servers[position]);
  return chosen;
}

bool is_safe_to_probe(const server_state& server) {
  auto status = server.connection.status;
  // A host that has none of its tools is not using it, whatever else is unknown.
  return !server.host_tools || server.row.transport != transport::stdio ||
         (status == connection_status::unknown && server.host_tools->empty()) ||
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
        return ascii::mentions(tool.public_name, word) ||
               ascii::mentions(tool.raw_name.str(), word) ||
               ascii::mentions(tool.description.str(), word);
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
