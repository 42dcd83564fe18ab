#include "adapters/cli/headless.hpp"

#include "adapters/cli/prompt.hpp"
#include "adapters/cli/start_up.hpp"
#include "adapters/cli/terminal.hpp"
#include "adapters/evaluator/node_evaluator.hpp"
#include "adapters/inspect/inspector.hpp"
#include "adapters/io/libcurl.hpp"
#include "config/evaluated.hpp"
#include "config/row_book.hpp"
#include "config/settings.hpp"
#include "messages/future.hpp"

#include <boost/asio/post.hpp>

#include <condition_variable>
#include <csignal>

namespace workbench {

namespace {

constexpr milliseconds quiet_period{1'000};
constexpr milliseconds progress_period{200};

/// Without an evaluator, a key that hangs on an expression keeps its default.
outcome<settings> read_settings(const profile& files, evaluator_port* evaluator) {
  auto config = files.own_row ? files.own_row->config.expose() : json{};
  auto sources = expressions_in(config);
  if (sources.empty())
    return parse_settings(config);
  if (evaluator == nullptr) {
    auto plain = json::object();
    for (const auto& [key, value] : config.items())
      if (key != "__jsExpr" && expressions_in(value).empty())
        plain[key] = value;
    return parse_settings(plain);
  }
  auto results = future_of<std::vector<evaluation>>([&](auto on_done) {
                   evaluator->evaluate(secret{sources}, files.env, on_done);
                 }).get();
  if (!results)
    return results.error();
  auto [value, problems] = put_values(config, *results, {}, {});
  return problems.empty() ? parse_settings(value.expose()) : problems.front().cause;
}

/// What the actors have for the main thread, which alone uses the terminal.
struct inbox {
  std::mutex mutex;
  std::condition_variable changed;
  std::optional<progress> latest;
  std::optional<std::pair<write_preview, completion<done>>> question;
  std::optional<outcome<reply>> answer;

  template <class T>
  void put(std::optional<T> inbox::* slot, T value) {
    std::scoped_lock lock{mutex};
    this->*slot = std::move(value);
    changed.notify_one();
  }
};

outcome<reply> await_reply(console& actors, const request& asked, const std::stop_token& stop,
                           terminal& screen) {
  auto box = std::make_shared<inbox>();
  request_context context{
      .stop = stop,
      .on_progress = [box](progress now) { box->put(&inbox::latest, std::move(now)); },
      .approve =
          [box](write_preview preview, completion<done> decide) {
            box->put(&inbox::question, std::pair{std::move(preview), std::move(decide)});
          }};
  actors.submit(asked, std::move(context),
                [box](outcome<reply> answer) { box->put(&inbox::answer, std::move(answer)); });
  for (milliseconds waited{0};; waited += progress_period) {
    std::unique_lock lock{box->mutex};
    box->changed.wait_for(lock, progress_period, [&] { return box->answer || box->question; });
    auto [latest, question, answer] =
        std::tuple{box->latest, std::exchange(box->question, {}), std::exchange(box->answer, {})};
    lock.unlock();
    if (answer || question)
      screen.end_progress();
    if (answer)
      return *std::move(answer);
    if (question)
      question->second(screen.approve(question->first, stop));
    else if (waited >= quiet_period)
      screen.show_progress(asked, latest, std::chrono::duration_cast<std::chrono::seconds>(waited));
  }
}

int serve(const invocation& call, request asked, const environment& env, surroundings& outside) {
  auto options = read_profile(call, asked, env, outside);
  if (!options)
    return terminal{call, call.lang.value_or(language::en), env}.fail(options.error(),
                                                                      terminal::bad_input);
  auto lang = call.lang.value_or(options->settings.output_language);
  terminal screen{call, lang, env};
  // The layer that is missing might disable the very server that we are asked to start.
  const auto* report = std::get_if<report_request>(&asked);
  auto is_about_files = std::holds_alternative<write_request>(asked) ||
                        (report != nullptr && report->kind != report_kind::exported);
  const auto* unreadable = is_about_files ? nullptr : find_unreadable(options->profile);
  if (unreadable != nullptr && !std::holds_alternative<status_request>(asked))
    return screen.fail(wrap("layer-unreadable", *unreadable), terminal::bad_input);

  console actors{*std::move(options)};
  auto answered = await_reply(actors, asked, outside.stop.get_token(), screen);
  while (!call.yes && ask_for_missing(asked, answered, lang, outside.stop.get_token()))
    answered = await_reply(actors, asked, outside.stop.get_token(), screen);
  // The request is over, so a signal may end us even while the output blocks.
  outside.signals.clear();
  auto code = screen.show(asked, answered);
  return unreadable != nullptr ? terminal::bad_input : code;
}

} // namespace

surroundings::surroundings(const std::filesystem::path& home, client_options options,
                           signal_use use)
    : servers{make_inspecting_client(loop, home, options)},
      evaluator{make_node_evaluator(loop, home)} {
  if (use == signal_use::leave_alone)
    return;
  signals.add(SIGINT);
  signals.add(SIGTERM);
  // Under `nohup` it stays ignored.
  struct sigaction hang_up{};
  if (sigaction(SIGHUP, nullptr, &hang_up) == 0 && hang_up.sa_handler != SIG_IGN)
    signals.add(SIGHUP);
  signals.async_wait([this](const boost::system::error_code& error, int number) {
    if (error)
      return;
    caught_signal = number;
    stop.request_stop();
  });
}

outcome<console_options> read_profile(const invocation& call, const request& asked,
                                      const environment& env, const surroundings& outside) {
  auto layers = read_layers(call.location, env);
  if (!layers)
    return layers.error();
  auto files = compose_profile(*layers);
  auto is_listing = std::holds_alternative<status_request>(asked);
  auto options = read_settings(files, is_listing ? nullptr : outside.evaluator.get());
  const auto* report = std::get_if<report_request>(&asked);
  const auto* write = std::get_if<write_request>(&asked);
  // A wrong setting must not block a rescue. Repair reads `writeEnabled` itself, and prunes
  // nothing.
  if (!options &&
      ((report != nullptr && report->kind == report_kind::lint) ||
       (write != nullptr && std::holds_alternative<repair_profile>(write->change.expose()))))
    options = settings{.backup_count = std::numeric_limits<size_t>::max()};
  if (!options)
    return wrap("bad-setting", options.error(), {{"place", files.own_row->configured_at->place()}});
  return console_options{call.location,    *options,        *std::move(layers),
                         std::move(files), outside.servers, outside.evaluator};
}

int run_headless(const invocation& call, const request& asked, const environment& env) {
  surroundings outside{call.location.home};
  // On the other thread, while this one reads the profile.
  if (std::holds_alternative<call_request>(asked) || std::holds_alternative<tools_request>(asked) ||
      std::holds_alternative<health_request>(asked) ||
      std::holds_alternative<browse_request>(asked))
    boost::asio::post(outside.loop.context(), [] { io::curl(); });
  auto code = serve(call, asked, env, outside);
  // Ending by the signal itself lets a calling shell stop its own script too.
  if (int number = outside.caught_signal) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  return code;
}

} // namespace workbench
