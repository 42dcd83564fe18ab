#include "adapters/cli/headless.hpp"

#include "adapters/cli/terminal.hpp"
#include "adapters/console.hpp"
#include "adapters/evaluator/node_evaluator.hpp"
#include "adapters/inspect/inspector.hpp"
#include "adapters/io/loop.hpp"
#include "adapters/text/blocks.hpp"
#include "config/server_config.hpp"
#include "config/settings.hpp"

#include <boost/asio/signal_set.hpp>

#include <csignal>
#include <future>

namespace workbench {

namespace {

constexpr milliseconds quiet_period{1'000};
constexpr milliseconds progress_period{200};

/// Calls `start` with a completion, and gives the future of its value.
template <class T, class Start>
std::future<outcome<T>> future_of(Start start) {
  auto promise = std::make_shared<std::promise<outcome<T>>>();
  auto future = promise->get_future();
  start([promise](outcome<T> result) { promise->set_value(std::move(result)); });
  return future;
}

notice placed(const char* code, const notice& cause, const source_location& where, language lang) {
  return {code,
          {{"place", safe_text::label(describe_place(where))},
           {"cause", safe_text::label(describe_error(cause, lang))}}};
}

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
  std::vector<json> values;
  for (const auto& result : *results) {
    if (result.state != evaluation::state::evaluated)
      return notice{"setting-unevaluated", {{"expression", redactor{}(sources[values.size()])}}};
    values.push_back(result.value.expose());
  }
  return parse_settings(substitute(config, values));
}

const config_problem* find_unreadable(const profile& files) {
  auto found = std::ranges::find_if(files.problems, [](const config_problem& problem) {
    return problem.cause.code == "file-unreadable" || problem.cause.code.starts_with("yaml-");
  });
  return found == files.problems.end() ? nullptr : &*found;
}

outcome<reply> await_reply(console& actors, const request& asked, const std::stop_token& stop,
                           terminal& screen) {
  struct latest_progress {
    std::mutex mutex;
    std::optional<progress> value;
  };
  auto latest = std::make_shared<latest_progress>();
  request_context context{.stop = stop, .on_progress = [latest](progress now) {
                            std::scoped_lock lock{latest->mutex};
                            latest->value = std::move(now);
                          }};
  auto answer = future_of<reply>([&](auto on_reply) { actors.submit(asked, context, on_reply); });
  for (auto waited = quiet_period;
       answer.wait_for(waited == quiet_period ? quiet_period : progress_period) != std::future_status::ready;
       waited += progress_period) {
    std::unique_lock lock{latest->mutex};
    auto now = latest->value;
    lock.unlock();
    screen.show_progress(asked, now, std::chrono::duration_cast<std::chrono::seconds>(waited));
  }
  screen.end_progress();
  return answer.get();
}

/// The outside world of one run, torn down in the order that the ports need.
struct surroundings {
  explicit surroundings(const std::filesystem::path& home)
      : servers{make_inspecting_client(loop, home)}, evaluator{make_node_evaluator(loop, home)} {
    signals.async_wait([this](const boost::system::error_code& error, int number) {
      if (error)
        return;
      caught_signal = number;
      stop.request_stop();
    });
  }
  ~surroundings() { loop.stop(); }

  io_loop loop;
  boost::asio::signal_set signals{loop.context(), SIGINT, SIGTERM, SIGHUP};
  std::atomic<int> caught_signal = 0;
  std::stop_source stop;
  std::shared_ptr<server_port> servers;
  std::shared_ptr<evaluator_port> evaluator;
};

int serve(const invocation& call, const request& asked, const environment& env,
          surroundings& outside) {
  auto lang = call.lang.value_or(language::en);
  auto refuse = [&](const notice& error) {
    return terminal{call, lang, env}.fail(error, terminal::bad_input);
  };
  auto files = load_profile(call.location, env);
  if (!files)
    return refuse(files.error());
  auto is_listing = std::holds_alternative<status_request>(asked);
  auto options = read_settings(*files, is_listing ? nullptr : outside.evaluator.get());
  if (!options)
    return refuse(placed("bad-setting", options.error(),
                         files->own_row->configured_at.value_or(source_location{}), lang));
  lang = call.lang.value_or(options->output_language);
  // The layer that is missing might disable the very server that we are asked to start.
  const auto* unreadable = find_unreadable(*files);
  if (unreadable != nullptr && !is_listing)
    return refuse(placed("layer-unreadable", unreadable->cause, unreadable->where, lang));

  terminal screen{call, lang, env};
  console actors{{call.location, *options, *std::move(files), outside.servers, outside.evaluator}};
  auto answered = await_reply(actors, asked, outside.stop.get_token(), screen);
  // The request is over, so a signal may end us even while the output blocks.
  outside.signals.clear();
  auto code = screen.show(asked, answered);
  return unreadable != nullptr ? terminal::bad_input : code;
}

} // namespace

int run_headless(const invocation& call, const request& asked, const environment& env) {
  surroundings outside{call.location.home};
  auto code = serve(call, asked, env, outside);
  // Ending by the signal itself lets a calling shell stop its own script too.
  if (int number = outside.caught_signal) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
  return code;
}

} // namespace workbench
