#pragma once

#include "config/profile.hpp"
#include "messages/ports.hpp"

#include <memory>

namespace workbench {

class io_loop;

/// Evaluates each batch of `!!js` expressions in one short-lived `node` child, as the host's loader
/// would. Without a Node, dsh's own executable is that child. Completions run on the loop's thread.
std::shared_ptr<evaluator_port> make_node_evaluator(io_loop& loop,
                                                    const profile_location& location);

} // namespace workbench
