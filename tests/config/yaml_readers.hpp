#pragma once

#include "config/yaml_common.hpp"
#include "config/yaml_disguise.hpp"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <optional>
#include <sstream>

namespace workbench::test {

struct recorder final : YAML::EventHandler {
  void note(const char* what, const YAML::Mark& mark, const std::string& more) {
    events += fmt::format("{} at {} on {}: {}\n", what, mark.pos, mark.line, more);
  }
  void OnDocumentStart(const YAML::Mark&) override { events += "document\n"; }
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t) override { note("null", mark, ""); }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t) override { note("alias", mark, ""); }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                const std::string& text) override {
    note("scalar", mark, tag + " <" + text + ">");
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                       YAML::EmitterStyle::value style) override {
    note("list", mark, tag + std::to_string(style));
  }
  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t,
                  YAML::EmitterStyle::value style) override {
    note("map", mark, tag + std::to_string(style));
  }
  void OnSequenceEnd() override { events += "end of list\n"; }
  void OnMapEnd() override { events += "end of map\n"; }

  std::string events;
};

/// The events of the quick reader, and those of yaml-cpp.
struct yaml_readings {
  std::string quick;
  std::string slow;
};

/// Empty when the quick reader declines the text.
inline std::optional<yaml_readings> read_both_ways(std::string_view text) {
  auto disguised = disguise_for_yaml_cpp(text);
  recorder quick;
  if (!read_common_yaml(disguised, quick))
    return std::nullopt;
  recorder slow;
  std::istringstream input{disguised};
  try {
    YAML::Parser parser{input};
    if (parser.HandleNextDocument(slow))
      parser.HandleNextDocument(slow);
  } catch (const YAML::Exception& error) {
    slow.events += error.msg;
  }
  return yaml_readings{quick.events, slow.events};
}

} // namespace workbench::test
