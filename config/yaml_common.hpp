#pragma once

#include <yaml-cpp/eventhandler.h>

#include <string_view>

namespace workbench {

/// Gives `handler` the events that yaml-cpp would, many times sooner, if `text` is written as
/// nearly all profiles are: indented blocks, values on one line, and plain block scalars. At
/// anything else, valid or not, it stops and gives false; the text is then yaml-cpp's to judge.
bool read_common_yaml(std::string_view text, YAML::EventHandler& handler);

} // namespace workbench
