#include "adapters/replay/replay.hpp"

#include "adapters/cli/tables.hpp"
#include "adapters/cli/terminal.hpp"
#include "adapters/console.hpp"
#include "adapters/monitor/monitor.hpp"
#include "adapters/replay/log_reader.hpp"
#include "adapters/replay/timeline.hpp"
#include "adapters/text/document.hpp"
#include "adapters/text/names.hpp"
#include "adapters/text/render.hpp"
#include "messages/future.hpp"
#include "messages/time.hpp"

#include <fmt/format.h>

#include <re2/re2.h>

#include <ctime>
#include <fstream>
#include <sys/stat.h>

namespace workbench {

namespace {

constexpr int64_t progress_period_ms = 1'000;
constexpr size_t moments_shown = 200;
constexpr size_t outages_shown = 50;

/// A log, played to its end or to the time that was asked for.
struct playback {
  log_summary summary;
  timeline history;
  status_reply status;
  /// The time that `status` is of.
  int64_t at = 0;
  /// By key, the name of every server that was ever in the log.
  std::map<std::string, safe_text> names;
};

using key_and_name = std::pair<std::string, safe_text>;

/// Those that are there at the end, in their order, and then those that have been removed.
std::vector<key_and_name> all_servers(const playback& played) {
  std::vector<key_and_name> servers;
  auto removed = played.names;
  for (const auto& server : played.status.servers) {
    servers.emplace_back(server->state.row.key, server->state.row.name);
    removed.erase(server->state.row.key);
  }
  servers.insert(servers.end(), removed.begin(), removed.end());
  return servers;
}

/// Local time, as `--until` takes it.
safe_text format_time(int64_t at) {
  std::time_t seconds = at / 1000;
  std::tm local{};
  std::array<char, 32> text{};
  localtime_r(&seconds, &local);
  return safe_text::label({text.data(), std::strftime(text.data(), text.size(), "%FT%T", &local)});
}

std::string format_span(int64_t ms) {
  auto seconds = ms / 1000;
  if (seconds < 60)
    return fmt::format("{:.1f} s", static_cast<double>(std::max<int64_t>(ms, 0)) / 1000);
  return seconds < 3600 ? fmt::format("{} min {} s", seconds / 60, seconds % 60)
                        : fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
}

std::optional<double> uptime_of(const server_history& server) {
  auto observed = static_cast<double>(server.up_ms + server.down_ms);
  return observed > 0 ? std::optional{static_cast<double>(server.up_ms) / observed} : std::nullopt;
}

std::string spelling_of(outage::ending value) {
  return spelled(value, "recovered", "reconfigured", "unobserved");
}

json moment_json(const moment& happened, language lang) {
  return {{"at", happened.at},
          {"server", happened.server.empty() ? json() : json(happened.server)},
          {"kind", happened.what.code.substr(std::string_view{"moment-"}.size())},
          {"message", translate(happened.what, lang)}};
}

json outage_json(const outage& down, language lang) {
  return {{"from", down.from},
          {"to", down.to ? json(*down.to) : json()},
          {"endedBy", down.to ? json(spelling_of(down.ended_by)) : json()},
          {"code", down.code},
          {"message", translate(down.cause, lang)},
          {"configChange", down.config_change ? moment_json(*down.config_change, lang) : json()}};
}

json document_of(const playback& played, language lang) {
  auto out = to_document(reply{played.status}, lang);
  out["removedServers"] = json::array();
  for (size_t index = 0; const auto& [key, name] : all_servers(played)) {
    const auto& history = played.history.history_of(key);
    auto& one = index < played.status.servers.size() ? out["servers"][index++]
                                                     : out["removedServers"].emplace_back();
    one["name"] = name;
    one["uptime"] = uptime_of(history) ? json(*uptime_of(history)) : json();
    one["upMs"] = history.up_ms;
    one["downMs"] = history.down_ms;
    auto& outages = one["outages"] = json::array();
    for (const auto& down : history.outages)
      outages.push_back(outage_json(down, lang));
  }
  out["from"] = played.summary.first_at;
  out["at"] = played.at;
  out["events"] = played.summary.events;
  out["timeline"] = out["unobserved"] = out["warnings"] = json::array();
  for (const auto& happened : played.history.moments())
    out["timeline"].push_back(moment_json(happened, lang));
  for (const auto& [from, to] : played.history.gaps())
    out["unobserved"].push_back({{"from", from}, {"to", to}});
  for (const auto& warning : played.summary.warnings)
    out["warnings"].push_back(to_document(warning, lang)["error"]);
  return out;
}

/// The last `most` of `items`, after a line that counts the others.
template <class T>
std::span<const T> latest(text_writer& out, const std::vector<T>& items, size_t most) {
  if (items.size() > most)
    out.line(out.say({"replay-earlier", {{"count", safe_text{items.size() - most}}}}), 2);
  return std::span{items}.last(std::min(most, items.size()));
}

void write_heading(text_writer& out, const notice& heading) {
  out.gap();
  out.line(out.paint({out.say(heading), tone::strong}));
}

void write_outages(text_writer& out, const server_history& history, int64_t end) {
  for (const auto& down : latest(out, history.outages, outages_shown)) {
    out.line(
        out.say({down.to ? "outage-" + spelling_of(down.ended_by) : "outage-open",
                 {{"from", format_time(down.from)},
                  {"to", format_time(down.to.value_or(end))},
                  {"span", safe_text::label(format_span(down.to.value_or(end) - down.from))}}}),
        2);
    out.line(fmt::format("[{}] {}", out.paint({down.code, tone::bad}), out.say(down.cause)), 4);
    if (const auto& change = down.config_change)
      out.line(
          out.say(wrap("outage-after-change", change->what, {{"at", format_time(change->at)}})), 4);
  }
}

void write_playback(text_writer& out, const playback& played, language lang) {
  write_heading(out, {"replay-timeline",
                      {{"from", format_time(played.summary.first_at)},
                       {"count", safe_text{played.summary.events}}}});
  for (const auto& [at, server, what] : latest(out, played.history.moments(), moments_shown))
    out.line(fmt::format("{}  {}{}{}", out.paint({format_time(at).str(), tone::faint}),
                         server.str(), server.empty() ? "" : ": ",
                         safe_text::label(out.say(what)).str()),
             2);
  auto rows = out.headings({"name", "uptime", "observed", "outages"});
  for (const auto& [key, name] : all_servers(played)) {
    const auto& history = played.history.history_of(key);
    auto share = uptime_of(history);
    // Rounded down, so that a short outage never shows as 100%.
    rows.push_back({{name.str()},
                    {share ? fmt::format("{:.2f}%", std::floor(*share * 10'000) / 100) : "-"},
                    {format_span(history.up_ms + history.down_ms)},
                    {std::to_string(history.outages.size())}});
    if (history.outages.empty())
      continue;
    write_heading(out, {"replay-outages", {{"server", name}}});
    write_outages(out, history, played.at);
  }
  out.gap();
  if (rows.size() > 1)
    out.table(rows);
  write_heading(out, {"replay-state", {{"at", format_time(played.at)}}});
  if (played.history.has_host())
    out.line(render_for_chat(health_request{}, played.status, {.output_language = lang}));
  else
    write_health_table(out, played.status, false);
}

outcome<status_reply> status_of(console& actors) {
  auto answered =
      future_of<reply>([&](auto on_reply) { actors.submit(status_request{}, {}, on_reply); }).get();
  if (!answered)
    return answered.error();
  return std::get<status_reply>(*std::move(answered));
}

/// Hands batches to status, reading the next while the last is being folded.
class feeder {
public:
  explicit feeder(console& actors) : actors_{actors} {}

  void send(std::vector<event> events) {
    wait();
    folding_ =
        future_of<done>([&](auto on_folded) { actors_.replay(std::move(events), on_folded); });
  }

  const outcome<done>& wait() {
    if (auto folded = folding_.valid() ? folding_.get() : done{}; !folded)
      result_ = folded;
    return result_;
  }

private:
  console& actors_;
  std::future<outcome<done>> folding_;
  outcome<done> result_ = done{};
};

/// The rows, with nothing known of their servers.
checkpoint without_observations(const status_reply& last) {
  checkpoint rows{checkpoint::cause::loss, false, {}, last.problems};
  for (const auto& server : last.servers)
    rows.servers.push_back({server->state.row});
  return rows;
}

/// Told from the kernel's list, since trying the lock could keep out a writer that is starting.
bool is_being_written(const std::filesystem::path& log) {
  struct stat status{};
  if (stat(log.c_str(), &status) != 0)
    return false;
  std::ifstream locks{"/proc/locks"};
  auto inode = fmt::format(":{} ", status.st_ino);
  for (std::string line; std::getline(locks, line);)
    if (line.find("FLOCK") != std::string::npos && line.find(inode) != std::string::npos)
      return true;
  return false;
}

outcome<done> play(console& actors, const std::filesystem::path& log, log_reading reading,
                   playback& into) {
  feeder feed{actors};
  reading.on_events = [&](std::vector<event> events) { feed.send(std::move(events)); };
  auto summary = read_log(log, reading);
  if (auto folded = feed.wait(); !summary || !folded)
    return summary ? folded.error() : summary.error();
  if (summary->events == 0)
    return notice{"replay-too-early", {{"from", format_time(summary->first_at)}}};
  into.summary = *std::move(summary);
  into.at = into.summary.goes_on ? *reading.until : into.summary.last_at;
  // While its writer runs, a log's silence means that nothing has changed.
  if (!into.summary.goes_on && is_being_written(log))
    into.at = std::max(into.at, std::min(epoch_ms(), reading.until.value_or(epoch_ms())));
  auto status = status_of(actors);
  if (status && into.summary.gap_follows && into.at > into.summary.last_at) {
    into.summary.warnings.push_back(
        {"replay-unobserved", {{"at", format_time(into.summary.last_at)}}});
    feed.send({{0, into.at, without_observations(*status)}});
    feed.wait();
    status = status_of(actors);
  }
  if (!status)
    return status.error();
  into.status = *std::move(status);
  into.history.finish(into.at);
  return done{};
}

std::optional<int64_t> parse_date(const std::string& text) {
  static const re2::RE2 form{
      R"((\d{4})-(\d\d)-(\d\d)(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)"
      R"( ?(?:([Zz+-])(?:(\d\d):?([0-5]\d)?)?)?)?)"};
  std::string year, month, day, hour, minute, second, fraction, sign, zone_hour, zone_minute;
  if (!re2::RE2::FullMatch(text, form, &year, &month, &day, &hour, &minute, &second, &fraction,
                           &sign, &zone_hour, &zone_minute))
    return std::nullopt;
  auto number = [](const std::string& digits) { return digits.empty() ? 0 : std::stoi(digits); };
  std::tm parts{.tm_sec = number(second),
                .tm_min = number(minute),
                .tm_hour = number(hour),
                .tm_mday = number(day),
                .tm_mon = number(month) - 1,
                .tm_year = number(year) - 1900,
                .tm_isdst = -1};
  if (!(std::chrono::year{number(year)} / number(month) / number(day)).ok() || parts.tm_hour > 23 ||
      parts.tm_min > 59 || parts.tm_sec > 60 || (sign == "+" || sign == "-") == zone_hour.empty())
    return std::nullopt;
  auto offset = (number(zone_hour) * 60 + number(zone_minute)) * (sign == "-" ? -60 : 60);
  int64_t seconds = sign.empty() ? std::mktime(&parts) : timegm(&parts) - offset;
  return seconds * 1000 + number((fraction + "000").substr(0, 3));
}

} // namespace

std::optional<int64_t> parse_time(const std::string& text, int64_t now) {
  static const std::map<std::string, int64_t> units{
      {"s", 1'000}, {"m", 60'000}, {"h", 3'600'000}, {"d", 86'400'000}};
  int64_t count = 0;
  std::string unit;
  if (re2::RE2::FullMatch(text, R"((\d{1,15}))", &count))
    return count;
  if (re2::RE2::FullMatch(text, R"((\d{1,9}) ?([smhd])(?: ago)?)", &count, &unit))
    return now - count * units.at(unit);
  return parse_date(text);
}

int run_replay(const invocation& call, const environment& env) {
  const auto& asked = std::get<invocation::replay>(call.action);
  auto lang = call.lang.value_or(language::en);
  terminal screen{call, lang, env};
  log_reading reading;
  if (!asked.until.empty() && !(reading.until = parse_time(asked.until, epoch_ms())))
    return screen.fail({"replay-bad-time", {{"time", safe_text::label(asked.until).head(40)}}},
                       terminal::bad_input);
  reading.on_progress = [&, began = epoch_ms(), shown = int64_t{0}](double share) mutable {
    if (auto periods = (epoch_ms() - began) / progress_period_ms;
        std::exchange(shown, periods) != periods)
      screen.show_progress(
          translate({"replay-progress", {{"percent", safe_text{static_cast<int>(share * 100)}}}},
                    lang),
          std::chrono::seconds{periods});
  };

  playback played;
  std::atomic<bool> is_playing = false;
  console actors{{.on_update =
                      [&](const status_update& update) {
                        if (!is_playing)
                          return;
                        played.history.follow(update);
                        if (!std::holds_alternative<probe_finished>(update.happened->body))
                          for (const auto& server : update.changed)
                            played.names[server->state.row.key] = server->state.row.name;
                      },
                  .replaying = true}};
  // By the time of an answer, the roster has told of its own rows, which are none.
  status_of(actors);
  is_playing = true;
  auto finished = play(actors, asked.log, std::move(reading), played);
  is_playing = false;
  screen.end_progress();
  if (!finished)
    return screen.fail(finished.error(), terminal::bad_input);
  for (const auto& warning : played.summary.warnings)
    terminal::note(translate(warning, lang));
  if (!asked.listen.empty())
    return serve_until_signal(actors, asked.listen, lang);

  auto out = screen.writer();
  if (!call.as_json)
    write_playback(out, played, lang);
  if (!screen.put(call.as_json ? screen.text_of(document_of(played, lang)) : out.take()))
    return terminal::failed;
  return played.summary.damaged_lines > 0 ? 1 : 0;
}

} // namespace workbench
