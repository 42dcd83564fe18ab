#pragma once

#include "config/layers.hpp"
#include "messages/ports.hpp"

#include <functional>
#include <memory>

namespace workbench {

struct console_options {
  profile_location location;
  workbench::settings settings;
  /// Headless: the files, already read, and what they compose to.
  layer_stack layers;
  workbench::profile profile;

  std::shared_ptr<server_port> servers;
  std::shared_ptr<evaluator_port> evaluator;
  /// Embedded only.
  std::shared_ptr<host_port> host;
};

/// The running actor system, behind an interface that shows no CAF. Every member may be called on
/// any thread and returns at once. Calls take effect in the order in which they are made.
class console {
public:
  explicit console(console_options options);
  /// Stops the work in flight and waits for the actors.
  ~console();

  void submit(request asked, request_context context, completion<reply> on_reply);

  /// The host's whole list of client rows.
  void report_rows(std::vector<host_row> rows);

  void report_tools(std::vector<host_tool> added, std::vector<std::string> removed);

  /// `translate` is called once, with a redactor that knows every row reported before.
  void report_observation(std::string entry_id,
                          std::function<host_observation(const redactor&)> translate);

private:
  struct runtime;
  std::unique_ptr<runtime> runtime_;
};

} // namespace workbench
