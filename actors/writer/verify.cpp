#include "actors/writer/verify.hpp"

#include "config/dsh_traits.hpp"
#include "config/javascript.hpp"
#include "config/server_config.hpp"

#include <thread>
#include <unordered_map>

namespace workbench {

using namespace std::chrono_literals;
using std::chrono::steady_clock;

namespace {

constexpr auto look_interval = 10ms;
/// How long an idle host may ignore a write before the file is touched to wake its watcher.
constexpr auto nudge_after = 400ms;

/// How the host stands with the rows of a write.
struct uptake {
  /// It has been given all of them, and dropped those that were removed.
  bool is_complete = true;
  bool is_loading = false;
  /// Those that it has been given and does not run.
  std::vector<server_row> rejected;
};

uptake uptake_of(const row_changes& wanted, const loader_state& loader) {
  std::unordered_map<std::string_view, const host_row*> rows;
  for (const auto& row : loader.rows)
    rows.emplace(row.entry_id, &row);
  uptake found{
      std::ranges::none_of(wanted.removed_keys, [&](auto& key) { return rows.contains(key); })};
  for (const auto& row : wanted.changed) {
    // Only a repair changes these, and the host knows them by other keys.
    if (row.entry_id.empty() || is_read_only(row))
      continue;
    const auto* held = rows[row.key];
    auto enabled = is_enabled(row.disabled.expose());
    // The loader leaves the config of a row in a disabled group as it was.
    if (held == nullptr || enabled == held->disabled ||
        (enabled != false && held->raw_config != row.config))
      found.is_complete = false;
    else if (!held->disabled && held->state == load_state::loading)
      found.is_loading = true;
    else if (!held->disabled && (held->state != load_state::active || held->ignores_edit))
      found.rejected.push_back(row);
  }
  return found;
}

/// The host's own words quote the whole config, so the cause is told from what no plan can foresee.
notice explain_rejection(const std::vector<server_row>& rows) {
  for (const auto& row : rows) {
    const auto& config = row.config.expose();
    if (is_enabled(row.disabled.expose()) == false)
      continue;
    if (member(config, "failOnStartupError") == true)
      return {"write-rejected-startup"};
    std::vector<std::string> keys;
    for (const auto& item : config.items())
      if (!expressions_in(item.value()).empty())
        keys.push_back(item.key());
    if (!keys.empty())
      return {"write-rejected-expression", {{"keys", safe_text::list(keys)}}};
  }
  return {"write-rejected"};
}

/// For a host that finds the change by itself, and loads all of it or nothing.
write_result await_whole_reload(const planned_write& plan, const write_context& context,
                                const host_look& look, const loader_state& before) {
  auto start = steady_clock::now();
  for (auto nudged = false;; std::this_thread::sleep_for(look_interval)) {
    auto loader = look(false);
    auto waited = steady_clock::now() - start;
    if (loader && !loader->busy && uptake_of(plan.rows, *loader).is_complete)
      return {write_state::verified};
    // Another row's fault fails ours too, and is not ours to undo.
    auto failed = loader && loader->failed_reloads > before.failed_reloads;
    if (failed && plan.standing_error)
      return {write_state::pending, wrap("write-held-up", *plan.standing_error)};
    if (failed && before.last_reload_failed)
      return {write_state::pending, notice{"write-held-up-earlier"}};
    if (failed)
      return {write_state::refused, explain_rejection(plan.rows.changed)};
    if (!loader || waited > context.settings.write_verify_timeout)
      return {write_state::pending};
    if (!loader->busy && waited > nudge_after && !std::exchange(nudged, true)) {
      std::error_code absent;
      std::filesystem::last_write_time(plan.written.file,
                                       std::filesystem::file_time_type::clock::now(), absent);
    }
  }
}

/// Has the host reload, and gives its state once that decides on `rows`, or time is up. Other rows
/// are not waited for. Until the reload is over, one that does not run may be about to start.
outcome<loader_state> reload_rows(const row_changes& rows, const write_context& context,
                                  const host_look& look) {
  auto deadline = steady_clock::now() + context.settings.write_verify_timeout;
  for (auto loader = look(true);; loader = look(false)) {
    if (!loader || steady_clock::now() > deadline)
      return loader;
    auto now = uptake_of(rows, *loader);
    if (!now.is_loading && (loader->has_reloaded || (now.is_complete && now.rejected.empty())))
      return loader;
    std::this_thread::sleep_for(look_interval);
  }
}

/// The host reloads one change at a time, and each lasts until its servers have started.
std::optional<notice> explain_delay(const loader_state& loader) {
  std::vector<std::string> starting;
  for (const auto& row : loader.rows) {
    auto name = string_member(row.raw_config.expose(), "serverName");
    if (row.state == load_state::loading)
      starting.emplace_back(name.empty() ? row.entry_id : name);
  }
  if (starting.empty())
    return std::nullopt;
  return notice{"write-awaits-start", {{"servers", safe_text::list(starting).head(200)}}};
}

outcome<write_result> await_own_rows(const planned_write& plan, const write_context& context,
                                     const host_look& look, const loader_state& before) {
  auto loader = reload_rows(plan.rows, context, look);
  if (!loader)
    return write_result{write_state::pending};
  auto now = uptake_of(plan.rows, *loader);
  if (now.is_complete && !now.is_loading && now.rejected.empty())
    return write_result{write_state::verified};
  // Taking it back would gain nothing where the row failed before, and would undo what was asked
  // for where the write mends a file or restores one.
  auto failed_before = [&](const server_row& row) {
    auto held = std::ranges::find(before.rows, row.key, &host_row::entry_id);
    return held != before.rows.end() && held->state == load_state::failed;
  };
  auto is_kept = plan.preview.operation == "repair" || plan.undoes != 0 ||
                 std::ranges::all_of(now.rejected, failed_before);
  if (!now.rejected.empty() && is_kept)
    return write_result{write_state::pending,
                        wrap("write-row-failed", explain_rejection(now.rejected),
                             {{"id", safe_text::label(now.rejected.front().key)}})};
  if (!now.rejected.empty())
    return write_result{write_state::refused, explain_rejection(now.rejected)};
  if (auto on_disk = verify_on_disk(plan, context); !on_disk)
    return on_disk;
  if (loader->has_reloaded && plan.standing_error)
    return write_result{write_state::pending, wrap("write-held-up", *plan.standing_error)};
  return write_result{write_state::pending, explain_delay(*loader)};
}

} // namespace

outcome<write_result> verify_on_disk(const planned_write& plan, const write_context& context) {
  auto known = with_layer(plan.basis, plan.written);
  auto stack = read_layers(context.location, context.inherited, &known);
  if (!stack)
    return stack.error();
  auto differences = compare_rows({.rows = plan.rows.changed}, compose_profile(*stack));
  std::set<std::string_view> written{plan.rows.removed_keys.begin(), plan.rows.removed_keys.end()};
  for (const auto& row : plan.rows.changed)
    written.insert(row.key);
  auto was_written = [&](const std::string& key) { return written.contains(key); };
  if (differences.removed_keys.empty() &&
      std::ranges::none_of(differences.changed, was_written, &server_row::key))
    return write_result{write_state::verified};
  return notice{"write-overtaken", {{"file", plan.written.where.file}}};
}

outcome<write_result> verify_in_host(const planned_write& plan, const write_context& context,
                                     const host_look& look, const loader_state& before) {
  if (traits_of(context.location.dsh).reloads_row_by_row)
    return await_own_rows(plan, context, look, before);
  return await_whole_reload(plan, context, look, before);
}

bool await_former_rows(const planned_write& plan, const write_context& context,
                       const host_look& look) {
  // Any other has gone back by itself.
  if (!traits_of(context.location.dsh).reloads_row_by_row)
    return true;
  auto rows = compare_rows(compose_profile(with_layer(plan.basis, plan.written)),
                           compose_profile(plan.basis));
  auto loader = reload_rows(rows, context, look);
  if (!loader)
    return false;
  auto now = uptake_of(rows, *loader);
  return now.is_complete && !now.is_loading;
}

} // namespace workbench
