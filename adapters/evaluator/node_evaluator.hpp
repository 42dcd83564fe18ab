#pragma once

#include "messages/ports.hpp"

#include <filesystem>
#include <memory>

namespace workbench {

class io_loop;

/// Evaluates each batch of `!!js` expressions in one short-lived `node` child, as the host's loader
/// would. `home` is the dsh home, for `dshHomePath`. Completions run on the loop's thread.
std::shared_ptr<evaluator_port> make_node_evaluator(io_loop& loop, std::filesystem::path home);

} // namespace workbench
