#include "adapters/monitor/monitor.hpp"

namespace workbench {

int run_monitor(const invocation&, const environment&) {
  return 3;
}

int serve_until_signal(console&, const std::string&, language) {
  return 3;
}

} // namespace workbench
