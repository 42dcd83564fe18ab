#include "adapters/library/mcp_workbench.hpp"

#include "adapters/cli/start_up.hpp"
#include "adapters/panel/service.hpp"
#include "adapters/text/document.hpp"
#include "config/row_book.hpp"
#include "messages/future.hpp"

#include <boost/asio/post.hpp>

#include <csignal>
#include <mutex>

namespace workbench {

namespace {

bool are_same_files(const layer_stack& left, const layer_stack& right) {
  return left.env == right.env &&
         std::ranges::equal(left.layers, right.layers, [](const auto& one, const auto& other) {
           return one.file == other.file && one.text == other.text;
         });
}

/// The actors and their API, for the files as they were at one time.
class edition {
public:
  explicit edition(console_options options)
      : files_{options.layers}, service_{loop_.context(),
                                         {.settings = options.settings,
                                          .allows_actions = true,
                                          .profile = options.location.name}},
        actors_{followed(std::move(options))} {
    service_.attach(actors_);
  }
  ~edition() { loop_.stop(); }

  const layer_stack& files() const { return files_; }

  api_answer serve(std::string_view request, const std::stop_token& stop) {
    return *future_of<api_answer>([&](auto respond) {
              boost::asio::post(loop_.context(), [=, this, body = std::string{request}] {
                service_.serve(body, {.stop = stop}, respond);
              });
            }).get();
  }

private:
  console_options followed(console_options options) {
    options.on_update = [this](const status_update& update) {
      boost::asio::post(loop_.context(), [this, update] { service_.follow(update); });
    };
    return options;
  }

  layer_stack files_;
  io_loop loop_;
  api_service service_;
  console actors_;
};

/// A server that closes its input must not end the program, whose handlers are not ours to set.
void block_broken_pipe() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGPIPE);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

invocation invocation_of(const mcp_workbench::options& chosen, const environment& env) {
  std::error_code ignored;
  auto here = std::filesystem::current_path(ignored);
  auto home = chosen.home.empty() ? default_home(env) : here / chosen.home;
  invocation call{.location = {home, chosen.profile, {}, here}};
  for (const auto& file : chosen.patch_files)
    call.location.patch_files.push_back(here / file);
  return call;
}

/// Keeps the edition of the files as they are now.
class editions {
public:
  explicit editions(const mcp_workbench::options& chosen) : call_{invocation_of(chosen, env_)} {
    boost::asio::post(outside_.loop.context(), block_broken_pipe);
  }

  outcome<std::shared_ptr<edition>> current() {
    std::scoped_lock lock{mutex_};
    auto options = read_profile(call_, health_request{}, env_, outside_);
    if (!options)
      return options.error();
    if (const auto* unreadable = find_unreadable(options->profile))
      return wrap("layer-unreadable", *unreadable);
    if (!latest_ || !are_same_files(latest_->files(), options->layers))
      latest_ = std::make_shared<edition>(*std::move(options));
    return latest_;
  }

private:
  environment env_ = process_environment();
  invocation call_;
  surroundings outside_{call_.location.home, {.keeps_schemas = true}, signal_use::leave_alone};
  std::mutex mutex_;
  std::shared_ptr<edition> latest_;
};

} // namespace

} // namespace workbench

namespace mcp_workbench {

struct runtime::state {
  workbench::editions editions;
};

runtime::runtime(const options& chosen) : state_{new state{workbench::editions{chosen}}} {}

runtime::~runtime() = default;

answer runtime::ask(std::string_view request, std::stop_token stop) {
  using namespace workbench;
  auto now = state_->editions.current();
  if (!now)
    return {false, dump_json(to_document(now.error(), language::en))};
  auto answered = (*now)->serve(request, stop);
  return {answered.status == 200, std::move(answered.body)};
}

} // namespace mcp_workbench
