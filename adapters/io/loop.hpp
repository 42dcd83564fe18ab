#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>

#include <thread>

namespace workbench {

/// The one thread that owns every socket, child process and I/O timer.
class io_loop {
public:
  io_loop() : thread_{[this] { context_.run(); }} {}
  ~io_loop() { stop(); }

  boost::asio::io_context& context() { return context_; }

  /// Ends the thread. Call it before destroying anything that its handlers use.
  void stop() {
    context_.stop();
    if (thread_.joinable())
      thread_.join();
  }

private:
  boost::asio::io_context context_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> work_{
      context_.get_executor()};
  std::thread thread_;
};

} // namespace workbench
