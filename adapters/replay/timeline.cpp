#include "adapters/replay/timeline.hpp"

#include <unordered_set>

namespace workbench {

namespace {

/// A config change this recent is shown with an outage, even if the server worked in between.
constexpr int64_t just_before_ms = 300'000;

/// The host tells of a connection first, and of its tools a moment later.
constexpr int64_t tools_lag_ms = 10'000;

void forget_warning(std::vector<moment>& moments, const safe_text& server, int64_t at) {
  auto recent = std::find_if(moments.rbegin(), moments.rend(), [&](const moment& each) {
    return each.at < at || (each.server == server && each.what.code == "moment-warning");
  });
  if (recent != moments.rend() && recent->at == at)
    moments.erase(std::next(recent).base());
}

bool is_up(verdict value) {
  return value == verdict::ok || value == verdict::warning;
}

/// These say what the host is doing about a failure, not what the failure is.
bool is_vague(const std::string& code) {
  return code.starts_with("reconnect-") || code == "entry-failed";
}

/// The first of the diagnoses that the verdict rests on. Null where there is none.
const diagnosis* decisive(const assessment& assessed) {
  auto found = std::ranges::find(assessed.diagnoses, assessed.verdict, &diagnosis::verdict);
  return found == assessed.diagnoses.end() ? nullptr : &*found;
}

bool is_open(const std::vector<outage>& outages) {
  return !outages.empty() && !outages.back().to;
}

} // namespace

std::optional<double> uptime_of(const server_history& server) {
  auto observed = static_cast<double>(server.up_ms + server.down_ms);
  return observed > 0 ? std::optional{static_cast<double>(server.up_ms) / observed} : std::nullopt;
}

void timeline::follow(const status_update& update) {
  const auto& [seq, at, body] = *update.happened;
  const auto* observed = std::get_if<host_observed>(&body);
  const auto* whole = std::get_if<checkpoint>(&body);
  auto is_old_news = observed != nullptr && observed->observation.seen_at < started_at_;
  if (!is_old_news)
    end_catching_up();
  if (whole != nullptr)
    begin_anew(*whole, at);
  // Only a new run writes after a stop, so its checkpoint has been damaged.
  else if (!moments_.empty() && moments_.back().what.code == "moment-stopped")
    begin_anew({checkpoint::cause::start, has_host_}, at);
  last_at_ = std::max(last_at_.value_or(at), at);

  if (std::holds_alternative<watch_ended>(body))
    moments_.push_back({at, {}, {"moment-stopped"}});
  if (const auto* change = std::get_if<rows_changed>(&body))
    follow_rows(*change, at);
  if (const auto* write = std::get_if<config_written>(&body))
    moments_.push_back(
        {at,
         write->server,
         {"moment-written",
          {{"operation", safe_text::label(write->operation)}, {"file", write->file.file}}}});
  if (const auto* trial = std::get_if<trial_ran>(&body);
      trial != nullptr && tracks_.contains(trial->key))
    moments_.push_back({at,
                        tracks_[trial->key].row.value_or(row_info{}).name,
                        {trial->ok ? "moment-trial" : "moment-trial-failed",
                         {{"tool", safe_text::label(trial->public_name)}}}});
  for (const auto& server : update.changed) {
    if (is_old_news)
      catching_up_[server->state.row.key] = {server, at};
    else
      follow_state(*server, at);
  }
}

void timeline::finish(int64_t at) {
  end_catching_up();
  for (auto& [key, server] : tracks_)
    count(server, at);
}

void timeline::begin_anew(const checkpoint& whole, int64_t at) {
  has_host_ = whole.has_host;
  if (last_at_ && whole.reason != checkpoint::cause::rotation) {
    for (auto& [key, server] : tracks_)
      leave_state(server, *last_at_, outage::ending::unobserved);
    gaps_.push_back({*last_at_, at});
    moments_.push_back({*last_at_, {}, {"moment-unobserved"}});
  }
  if (whole.reason == checkpoint::cause::start) {
    ++process_;
    started_at_ = at;
    empty_lists_ = 0;
    moments_.push_back({at, {}, {"moment-started"}});
    return;
  }
  if (last_at_ && whole.reason == checkpoint::cause::loss)
    moments_.push_back({at, {}, {"moment-resumed"}});
  rows_changed same;
  for (const auto& server : whole.servers)
    same.rows.push_back(server.row);
  // What is lost may have held a restart.
  process_ += whole.reason == checkpoint::cause::loss ? 1 : 0;
  follow_rows(same, at);
}

void timeline::follow_rows(const rows_changed& change, int64_t at) {
  // A new process in the host has no rows until the host has told it of them.
  auto knows_rows = std::ranges::any_of(
      tracks_, [&](const auto& each) { return each.second.process == process_; });
  if (change.rows.empty())
    ++empty_lists_;
  if (has_host_ && !knows_rows && change.rows.empty())
    return;
  auto is_first = tracks_.empty() && empty_lists_ < (has_host_ ? 2U : 1U);
  std::unordered_set<std::string_view> present;
  for (const auto& row : change.rows) {
    present.insert(row.key);
    auto& server = tracks_[row.key];
    auto before = server.row;
    auto is_same_process = std::exchange(server.process, process_) == process_;
    if (before && is_same_process && before->generation == row.generation &&
        (!before->enabled || before->enabled == row.enabled))
      continue;
    server.row = row;
    // The host evaluates a row as it starts it, which makes a new generation of the same config.
    auto is_comparable =
        is_same_process && (!has_host_ || server.status != connection_status::unknown);
    auto switched = before && before->enabled && row.enabled && before->enabled != row.enabled;
    const auto* code = !before    ? (is_first ? nullptr : "moment-added")
                       : switched ? (*row.enabled ? "moment-enabled" : "moment-disabled")
                       : is_comparable || (!has_host_ && before->target != row.target)
                           ? "moment-edited"
                           : nullptr;
    if (code != nullptr)
      note_config_change(server,
                         {at,
                          row.name,
                          {code,
                           {{"target", row.target},
                            {"place", row.configured_at.value_or(source_location{}).place()}}}});
  }
  for (auto& [key, server] : tracks_) {
    if (!server.row || present.contains(key))
      continue;
    leave_state(server, at, outage::ending::reconfigured);
    moments_.push_back({at, server.row->name, {"moment-removed"}});
    server.row.reset();
  }
}

void timeline::note_config_change(track& server, moment change) {
  server.config_change = moments_.emplace_back(std::move(change));
  server.worked_since_change = false;
}

void timeline::follow_state(const server_view& now, int64_t at) {
  auto& server = tracks_[now.state.row.key];
  const auto& name = now.state.row.name;
  auto status = now.state.connection.status;
  if (std::exchange(server.status, status) != status && status != connection_status::unknown)
    moments_.push_back({at, name, wrap("moment-connection", notice{"status-" + name_of(status)})});
  const auto* found = decisive(now.assessment);
  auto value = now.assessment.verdict;
  auto code = found != nullptr ? found->code : "";
  if (value == server.verdict && code == server.code)
    return;
  if (has_host_ && server.code == "no-tools" && at - server.since < tools_lag_ms)
    forget_warning(moments_, name, server.since);
  if (found != nullptr)
    moments_.push_back(
        {at, name,
         wrap("moment-" + name_of(value), found->cause, {{"code", safe_text::label(code)}})});
  else if (value == verdict::ok)
    moments_.push_back({at, name, {"moment-ok"}});

  auto& outages = server.history.outages;
  if (value != verdict::critical)
    leave_state(server, at,
                is_up(value) ? outage::ending::recovered : outage::ending::reconfigured);
  count(server, at);
  server.verdict = value;
  server.code = code;
  server.worked_since_change |= is_up(value);
  if (value != verdict::critical)
    return;
  if (!is_open(outages)) {
    auto change = std::exchange(server.config_change, std::nullopt);
    if (change && server.worked_since_change && at - change->at > just_before_ms)
      change.reset();
    outages.push_back(
        {.from = at, .code = code, .cause = found->cause, .config_change = std::move(change)});
  } else if (is_vague(outages.back().code)) {
    outages.back().code = code;
    outages.back().cause = found->cause;
  }
}

void timeline::end_catching_up() {
  for (const auto& [key, last] : std::exchange(catching_up_, {}))
    follow_state(*last.first, last.second);
}

void timeline::count(track& server, int64_t at) {
  // The clock may have been set back.
  auto passed = std::max<int64_t>(at - std::exchange(server.since, at), 0);
  if (is_up(server.verdict))
    server.history.up_ms += passed;
  else if (server.verdict == verdict::critical)
    server.history.down_ms += passed;
}

void timeline::leave_state(track& server, int64_t at, outage::ending why) {
  count(server, at);
  server.verdict = verdict::unknown;
  server.code.clear();
  if (why == outage::ending::unobserved)
    server.status = connection_status::unknown;
  if (auto& outages = server.history.outages; is_open(outages)) {
    outages.back().to = at;
    outages.back().ended_by = why;
  }
}

} // namespace workbench
