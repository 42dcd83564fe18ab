#include "adapters/replay/replay.hpp"

#include "adapters/cli/tables.hpp"
#include "adapters/cli/terminal.hpp"
#include "adapters/monitor/line_output.hpp"
#include "adapters/panel/panel.hpp"
#include "adapters/replay/playback_document.hpp"
#include "adapters/text/render.hpp"
#include "messages/time.hpp"

#include <fmt/format.h>

#include <boost/asio/signal_set.hpp>
#include <re2/re2.h>

#include <ctime>

namespace workbench {

namespace {

constexpr int64_t progress_period_ms = 1'000;
constexpr size_t moments_shown = 200;
constexpr size_t outages_shown = 50;

std::string format_span(int64_t ms) {
  auto seconds = ms / 1000;
  if (seconds < 60)
    return fmt::format("{:.1f} s", static_cast<double>(std::max<int64_t>(ms, 0)) / 1000);
  return seconds < 3600 ? fmt::format("{} min {} s", seconds / 60, seconds % 60)
                        : fmt::format("{} h {} min", seconds / 3600, seconds / 60 % 60);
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
        out.say({down.to ? "outage-" + name_of(down.ended_by) : "outage-open",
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

/// Serves the page and the API until a signal arrives. Gives the exit code.
int serve_replay(playback played, const invocation::replay& asked, language lang) {
  boost::asio::io_context context{1};
  api_service api{context,
                  {.settings = {.output_language = lang},
                   .log = asked.log,
                   .replayed = std::make_shared<const playback>(std::move(played))}};
  panel site{context, api};
  boost::asio::signal_set signals{context, SIGINT, SIGTERM};
  signals.async_wait([&](const auto&, int) { context.stop(); });
  auto listening = site.listen(asked.listen);
  if (!listening)
    return terminal{{}, lang, {}}.fail(listening.error(), terminal::bad_input);
  line_output output;
  output.print(*listening);
  context.run();
  return 0;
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

  auto finished = play_log(asked.log, std::move(reading));
  screen.end_progress();
  if (!finished)
    return screen.fail(finished.error(), terminal::bad_input);
  auto& played = *finished;
  for (const auto& warning : played.summary.warnings)
    terminal::note(translate(warning, lang));
  if (!asked.listen.empty())
    return serve_replay(std::move(played), asked, lang);

  auto out = screen.writer();
  if (!call.as_json)
    write_playback(out, played, lang);
  if (!screen.put(call.as_json ? screen.text_of(replay_document(played, lang)) : out.take()))
    return terminal::failed;
  return played.summary.damaged_lines > 0 ? 1 : 0;
}

} // namespace workbench
