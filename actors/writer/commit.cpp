#include "actors/writer/commit.hpp"

#include "actors/writer/history.hpp"
#include "config/javascript.hpp"
#include "config/server_config.hpp"

#include <thread>
#include <unordered_map>

namespace workbench {

using namespace std::chrono_literals;

namespace {

/// How long an idle host may ignore a write before the file is touched to wake its watcher.
constexpr auto nudge_after = 400ms;

outcome<layer_stack> read_again(const layer_stack& known, const write_context& context) {
  return read_layers(context.location, context.inherited, &known);
}

/// Whether the plan rests on nothing but these layers, and they are as it saw them.
bool still_holds(const planned_write& plan, const layer_stack& now) {
  return plan.undoes == 0 && plan.preview.operation != "repair" &&
         plan.written.where.layer == layer::profile &&
         std::ranges::equal(plan.basis.layers, now.layers, {}, &patch_layer::text,
                            &patch_layer::text);
}

outcome<write_result> verify_on_disk(const planned_write& plan, const write_context& context) {
  auto stack = read_again(with_layer(plan.basis, plan.written), context);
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

bool host_has(const row_changes& wanted, const loader_state& loader) {
  std::unordered_map<std::string_view, const host_row*> rows;
  for (const auto& row : loader.rows)
    rows.emplace(row.entry_id, &row);
  auto is_loaded = [&](const server_row& row) {
    auto found = rows.find(row.key);
    if (found == rows.end())
      return false;
    auto enabled = is_enabled(row.disabled.expose());
    // The loader leaves the config of a row in a disabled group as it was.
    return enabled != found->second->disabled &&
           (enabled == false || found->second->raw_config == row.config);
  };
  return std::ranges::all_of(wanted.changed, is_loaded) &&
         std::ranges::none_of(wanted.removed_keys, [&](auto& key) { return rows.contains(key); });
}

/// The host's own words quote the whole config, so the cause is told from what no plan can foresee.
notice explain_rejection(const row_changes& rows) {
  for (const auto& row : rows.changed) {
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

/// A refusal means that the host rejected the write.
write_result verify_in_host(const planned_write& plan, const commit_context& context,
                            const loader_state& before) {
  auto start = std::chrono::steady_clock::now();
  auto nudged = false;
  for (auto pause = 10ms;; std::this_thread::sleep_for(pause)) {
    auto loader = context.look_at_host();
    auto waited = std::chrono::steady_clock::now() - start;
    if (loader && !loader->busy && host_has(plan.rows, *loader))
      return {write_state::verified};
    // A reload is all or nothing, so another row's fault fails ours too, and is not ours to undo.
    auto failed = loader && loader->failed_reloads > before.failed_reloads;
    if (failed && plan.standing_error)
      return {write_state::pending, wrap("write-held-up", *plan.standing_error)};
    if (failed && before.last_reload_failed)
      return {write_state::pending, notice{"write-held-up-earlier"}};
    if (failed)
      return {write_state::refused, explain_rejection(plan.rows)};
    if (!loader || waited > context.planning.settings.write_verify_timeout)
      return {write_state::pending};
    if (!loader->busy && waited > nudge_after && !std::exchange(nudged, true)) {
      std::error_code absent;
      std::filesystem::last_write_time(plan.written.file,
                                       std::filesystem::file_time_type::clock::now(), absent);
    }
  }
}

outcome<write_result> write_and_verify(const planned_write& plan, const commit_context& context) {
  const auto& old = plan.old;
  auto history = write_history::read(old, context.planning.location.home);
  if (!history)
    return history.error();
  auto backup = history->begin(plan.preview, plan.undoes, old.text, plan.written.text);
  if (!backup)
    return backup.error();
  wait_for_quiet(old.file);
  auto verifies = context.planning.settings.write_verify_enabled;
  auto loader = verifies && context.look_at_host ? context.look_at_host() : loader_state{};
  auto replaced =
      loader ? replace_patch_file(old.file, old.text, plan.written.text) : loader.error();
  if (!replaced) {
    history->abandon();
    return replaced.error();
  }

  outcome<write_result> result = write_result{write_state::unverified};
  if (verifies)
    result = context.look_at_host ? verify_in_host(plan, context, *loader)
                                  : verify_on_disk(plan, context.planning);
  if (result && result->state == write_state::refused) {
    wait_for_quiet(old.file);
    auto restored = replace_patch_file(old.file, plan.written.text, old.text);
    if (restored) {
      history->abandon();
      return wrap("write-taken-back", *result->cause);
    }
    result = wrap("write-not-taken-back", *result->cause, {{"backup", *backup}});
  }
  history->confirm(context.planning.settings.backup_count);
  if (result)
    result->backup = *backup;
  return result;
}

} // namespace

outcome<std::variant<write_result, planned_write>> commit_write(planned_write plan,
                                                                const commit_context& context) {
  using committed = std::variant<write_result, planned_write>;
  auto lock = write_lock::take(context.planning.location.home, plan.written.file);
  if (!lock)
    return lock.error();
  auto now = read_again(plan.basis, context.planning);
  if (!now)
    return now.error();
  if (!still_holds(plan, *now)) {
    auto fresh = plan_write(plan.asked, *std::move(now), context.planning);
    if (!fresh)
      return fresh.error();
    if (fresh->identity != plan.identity)
      return committed{*std::move(fresh)};
    plan = *std::move(fresh);
  }
  auto result = write_and_verify(plan, context);
  if (!result)
    return result.error();
  return committed{*std::move(result)};
}

} // namespace workbench
