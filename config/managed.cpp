#include "config/managed.hpp"

#include "config/javascript.hpp"

#include <fmt/format.h>

namespace workbench {

std::vector<server_row> managed_rows(const loader_entry& manager, const json& disabled) {
  std::vector<server_row> rows;
  if (!is_mapping(member(manager["config"], "servers")))
    return rows;
  auto servers = member_of(*manager.find("config"), "servers");
  for (const auto& [name, entry] : servers.value->get_ref<const json::object_t&>()) {
    auto written = member_of(servers, name);
    auto config = entry;
    auto switches = disabled;
    if (const auto& enabled = member(entry, "enabled"); is_expression(enabled))
      switches.push_back({{expression_key, fmt::format("({}\n) === false", source_of(enabled))}});
    else
      switches.push_back(enabled == false);
    if (is_mapping(config)) {
      config.erase("enabled");
      config["serverName"] = name;
    }
    rows.push_back({.entry_id = fmt::format("{}/{}", manager_row_id, name),
                    .config = secret{std::move(config)},
                    .disabled = secret{std::move(switches)},
                    .declared_at = written.where(),
                    .configured_at = written.where(),
                    .config_place = {written.layer->document, written.place},
                    .is_managed = true});
  }
  return rows;
}

bool holds_template(const json& value) {
  if (value.is_structured())
    return std::ranges::any_of(value, holds_template);
  const auto* text = value.get_ptr<const std::string*>();
  return text != nullptr && (text->find("${credential:") != std::string::npos ||
                             text->find("${env:") != std::string::npos);
}

} // namespace workbench
