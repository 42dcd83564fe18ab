#include "adapters/io/turns.hpp"

#include <boost/asio/post.hpp>
#include <boost/asio/thread_pool.hpp>

namespace workbench::io {

namespace {

namespace asio = boost::asio;

/// A loop's second thread, started at its first use and joined before the loop ends. Having only
/// one bounds the memory that long work takes.
struct side_thread final : asio::execution_context::service {
  static inline asio::execution_context::id id;

  explicit side_thread(asio::execution_context& loop) : service{loop} {}

  void shutdown() override { pool.reset(); }

  std::optional<asio::thread_pool> pool{1};
};

} // namespace

void turns::take(std::function<void()> step) {
  if (busy_)
    waiting_.push_back(std::move(step));
  else
    step();
}

void turns::start(std::function<void()> work, std::function<void()> step) {
  set_busy(true);
  waiting_.push_front(std::move(step));
  asio::post(*asio::use_service<side_thread>(context_).pool,
             [&context = context_, weak = weak_from_this(), work = std::move(work)]() mutable {
               if (!weak.expired())
                 work();
               // What the work holds is let go on the loop's thread.
               asio::post(context, [weak, work = std::move(work)] { resume(weak); });
             });
}

void turns::set_busy(bool busy) {
  busy_ = busy;
  if (on_busy_)
    on_busy_(busy);
}

void turns::resume(const std::weak_ptr<turns>& weak) {
  if (auto self = weak.lock())
    self->set_busy(false);
  // Held for one step at a time, since a step may drop it.
  while (auto self = weak.lock()) {
    if (self->busy_ || self->waiting_.empty())
      break;
    auto step = std::move(self->waiting_.front());
    self->waiting_.pop_front();
    step();
  }
}

} // namespace workbench::io
