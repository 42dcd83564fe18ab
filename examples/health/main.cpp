// Probes every server of the web profile, then serves one JSON request for each line of its input.
#include <mcp_workbench.hpp>

#include <iostream>
#include <string>

int main() {
  mcp_workbench::runtime workbench;

  auto health = workbench.ask(R"({"verb": "health"})");
  std::cout << health.json << std::endl;

  for (std::string request; std::getline(std::cin, request);)
    std::cout << workbench.ask(request).json << std::endl;
  return health.ok ? 0 : 1;
}
