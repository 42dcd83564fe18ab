#pragma once

#include <boost/asio/io_context.hpp>

#include <functional>
#include <list>
#include <memory>
#include <optional>

namespace workbench::io {

/// Keeps steps in order while long work is done off the loop, where it delays nobody else. Use it
/// on the loop's thread, through a `shared_ptr`. Dropping it drops the steps that wait.
class turns : public std::enable_shared_from_this<turns> {
public:
  /// `on_busy` is told when steps begin to wait and when they no longer do.
  explicit turns(boost::asio::io_context& context, std::function<void(bool)> on_busy = {})
      : context_{context}, on_busy_{std::move(on_busy)} {}

  bool is_busy() const { return busy_; }

  /// Runs `step` now, or after the work in hand.
  void take(std::function<void()> step);

  /// In its turn, runs `work` on another thread and then gives `step` the result.
  template <class Work, class Step>
  void take_after(Work work, Step step) {
    auto result = std::make_shared<std::optional<decltype(work())>>();
    take([this, work, step, result] {
      start([work, result] { result->emplace(work()); },
            [step, result] { step(std::move(**result)); });
    });
  }

private:
  void start(std::function<void()> work, std::function<void()> step);
  void set_busy(bool busy);
  static void resume(const std::weak_ptr<turns>& weak);

  boost::asio::io_context& context_;
  std::function<void(bool)> on_busy_;
  bool busy_ = false;
  std::list<std::function<void()>> waiting_;
};

} // namespace workbench::io
