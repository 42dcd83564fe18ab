// Uses the public header as a program with threads would: one thread waits on the server `hangs`
// until a line of input stops it, while others ask for the status. Given a version of dsh, or an
// empty word, it only prints what `lint` gives for that.
#include "adapters/library/mcp_workbench.hpp"

#include <future>
#include <iostream>

int main(int argc, char** argv) {
  if (argc > 1) {
    std::cout << mcp_workbench::runtime{{.dsh = argv[1]}}.ask(R"({"verb": "lint"})").json;
    return 0;
  }
  std::string line;
  {
    mcp_workbench::runtime workbench;
    std::stop_source stop;
    auto ask = [&](std::string_view request) {
      return std::async(std::launch::async,
                        [&, request] { return workbench.ask(request, stop.get_token()); });
    };
    auto waiting = ask(R"({"verb": "call", "server": "hangs", "tool": "any"})");
    std::vector<std::future<mcp_workbench::answer>> others(8);
    for (auto& other : others)
      other = ask(R"({"verb": "status"})");
    for (auto& other : others)
      std::cout << other.get().ok << std::endl;
    std::getline(std::cin, line);
    stop.request_stop();
    std::cout << waiting.get().json << std::endl;
  }
  std::cout << "destroyed" << std::endl;
  std::getline(std::cin, line);
}
