#include "actors/status/fold.hpp"

#include "actors/status/connection.hpp"
#include "actors/status/diagnose.hpp"

#include <unordered_set>

namespace workbench {

namespace {

constexpr std::string_view tool_prefix = "mcp__";

tool_list share(std::vector<tool_info> tools) {
  return std::make_shared<const std::vector<tool_info>>(std::move(tools));
}

std::shared_ptr<const server_view> view_of(server_state state) {
  auto assessed = diagnose(state);
  return std::make_shared<const server_view>(std::move(state), std::move(assessed));
}

/// `tools` without those in `outdated`, and with `added` at the end.
std::vector<tool_info> updated(const std::vector<tool_info>& tools,
                               const std::unordered_set<std::string_view>& outdated,
                               const std::vector<const tool_info*>& added) {
  std::vector<tool_info> result;
  result.reserve(tools.size() + added.size());
  for (const auto& tool : tools)
    if (!outdated.contains(tool.public_name))
      result.push_back(tool);
  for (const auto* tool : added)
    result.push_back(*tool);
  return result;
}

} // namespace

void fleet::fold(const event& happened) {
  std::visit([&](const auto& body) { apply(body, happened.at); }, happened.body);
}

void fleet::apply(const rows_changed& change, int64_t /*at*/) {
  auto before = std::exchange(status_.servers, {});
  auto old_positions = std::exchange(by_key_, {});
  auto old_names = std::exchange(by_name_, {});
  for (const auto& row : change.rows) {
    auto position = status_.servers.size();
    by_key_.emplace(row.key, position);
    if (row.enabled != false)
      by_name_.emplace(row.name.str(), position);
    auto known = old_positions.find(row.key);
    auto old = known == old_positions.end() ? nullptr : before[known->second];
    if (old && old->state.row == row) {
      status_.servers.push_back(std::move(old));
      continue;
    }
    auto state = old ? old->state : server_state{.host_tools = has_host_ ? share({}) : nullptr};
    if (state.row.generation != row.generation) {
      state.probe = nullptr;
      state.last_seen_down_at = 0;
    }
    state.row = row;
    status_.servers.push_back(view_of(std::move(state)));
  }
  status_.problems = change.problems;
  if (!has_host_ || (by_name_ == old_names && by_key_ == old_positions))
    return;
  auto tools = std::exchange(status_.unconfigured_tools, {});
  for (const auto& server : before)
    tools.insert(tools.end(), server->state.host_tools->begin(), server->state.host_tools->end());
  assign_tools_anew(std::move(tools));
}

void fleet::apply(const host_observed& seen, int64_t /*at*/) {
  auto found = by_key_.find(seen.key);
  if (found == by_key_.end())
    return;
  auto state = status_.servers[found->second]->state;
  observe(state.connection, seen.observation);
  store(found->second, std::move(state));
}

void fleet::apply(const host_tools_changed& change, int64_t /*at*/) {
  std::unordered_set<std::string_view> outdated{change.removed.begin(), change.removed.end()};
  std::map<std::optional<size_t>, std::vector<const tool_info*>> added_by_owner;
  for (const auto& name : change.removed)
    added_by_owner[owner_of(name)];
  for (const auto& tool : change.added) {
    outdated.insert(tool.public_name);
    added_by_owner[owner_of(tool.public_name)].push_back(&tool);
  }
  for (const auto& [owner, added] : added_by_owner) {
    if (!owner) {
      status_.unconfigured_tools = updated(status_.unconfigured_tools, outdated, added);
      continue;
    }
    auto state = status_.servers[*owner]->state;
    state.host_tools = share(updated(*state.host_tools, outdated, added));
    store(*owner, std::move(state));
  }
}

void fleet::apply(const probe_finished& probe, int64_t at) {
  auto found = by_key_.find(probe.key);
  if (found == by_key_.end())
    return;
  auto state = status_.servers[found->second]->state;
  if (state.row.generation != probe.generation)
    return;
  state.probe = std::make_shared<const probe_record>(at, probe.facts, probe.tools);
  if (probe.facts.fault == fault::connect_failed &&
      state.connection.status == connection_status::connected)
    state.last_seen_down_at = at;
  store(found->second, std::move(state));
}

std::optional<size_t> fleet::owner_of(std::string_view public_name) const {
  if (!has_host_ || !public_name.starts_with(tool_prefix))
    return std::nullopt;
  // A server's name may itself hold the separator, so the longest name wins.
  auto rest = public_name.substr(tool_prefix.size());
  for (auto end = rest.rfind("__"); end != 0 && end != std::string_view::npos;
       end = rest.rfind("__", end - 1))
    if (auto found = by_name_.find(rest.substr(0, end)); found != by_name_.end())
      return found->second;
  return std::nullopt;
}

void fleet::assign_tools_anew(std::vector<tool_info> tools) {
  std::vector<std::vector<tool_info>> owned(status_.servers.size());
  for (auto& tool : tools) {
    auto owner = owner_of(tool.public_name);
    (owner ? owned[*owner] : status_.unconfigured_tools).push_back(std::move(tool));
  }
  for (size_t position = 0; position < owned.size(); ++position) {
    if (*status_.servers[position]->state.host_tools == owned[position])
      continue;
    auto state = status_.servers[position]->state;
    state.host_tools = share(std::move(owned[position]));
    store(position, std::move(state));
  }
}

void fleet::store(size_t position, server_state state) {
  status_.servers[position] = view_of(std::move(state));
}

} // namespace workbench
