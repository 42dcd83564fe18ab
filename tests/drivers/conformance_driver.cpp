// The client that the MCP conformance suite runs. It only chooses what to ask for: every message
// is the product's own.
#include "adapters/io/loop.hpp"
#include "adapters/mcp/client.hpp"

#include <cstdlib>
#include <future>
#include <iostream>

using namespace workbench;

namespace {

class scenario_client {
public:
  explicit scenario_client(std::string url)
      : launch_{{.transport = transport::http, .url = std::move(url)}},
        client_{make_mcp_client(loop_, {.keeps_schemas = true})} {}
  ~scenario_client() { loop_.stop(); }

  /// Gives the result, or the tools that were listed. Throws on a fault, which fails the scenario.
  json run(decltype(session_request::operation) operation) {
    auto promise = std::make_shared<std::promise<session_report>>();
    auto pending = promise->get_future();
    client_->run({"conformance", launch_, std::move(operation), milliseconds{20'000}},
                 [promise](session_report report) { promise->set_value(std::move(report)); });
    auto report = pending.get();
    if (report.facts.fault != fault::none)
      throw std::runtime_error{"fault " + std::to_string(static_cast<int>(report.facts.fault)) +
                               ": " + report.facts.detail.str()};
    if (!report.tools)
      return report.result.expose();
    auto tools = json::array();
    for (const auto& tool : *report.tools)
      tools.push_back(
          {{"name", tool.raw_name}, {"inputSchema", json::parse(tool.schema.value().expose())}});
    return tools;
  }

private:
  secret<launch_config> launch_;
  io_loop loop_;
  std::shared_ptr<server_port> client_;
};

void play(scenario_client& client, std::string_view scenario, const json& context) {
  auto tools = client.run(list_tools{});
  if (scenario == "tools_call") {
    client.run(call_tool{"add_numbers", {{"a", 2}, {"b", 3}}});
  } else if (scenario == "http-custom-headers") {
    for (const auto& call : context.at("toolCalls"))
      client.run(call_tool{call.at("name"), call.at("arguments")});
  } else if (scenario == "json-schema-2020-12-preservation") {
    client.run(call_tool{"json_schema_echo", {{"schema", tools.at(0).at("inputSchema")}}});
  } else if (scenario != "json-schema-ref-no-deref") {
    for (const auto& tool : tools)
      client.run(call_tool{tool.at("name"), {{"region", "us-west1"}}});
  }
  if (scenario == "http-standard-headers") {
    auto resource = client.run(browse_query{browse_kind::resources}).at("resources").at(0);
    client.run(browse_query{browse_kind::read_resource, resource.at("uri")});
    auto prompt = client.run(browse_query{browse_kind::prompts}).at("prompts").at(0);
    client.run(browse_query{browse_kind::get_prompt, prompt.at("name")});
  }
}

} // namespace

int main(int argc, char** argv) try {
  auto env = process_environment();
  scenario_client client{argv[argc - 1]};
  play(client, env["MCP_CONFORMANCE_SCENARIO"],
       json::parse(env["MCP_CONFORMANCE_CONTEXT"], nullptr, false));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return EXIT_FAILURE;
}
