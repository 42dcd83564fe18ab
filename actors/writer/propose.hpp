#pragma once

#include "config/layers.hpp"
#include "messages/write.hpp"

// From what a user asks to the patches that would do it.

namespace workbench {

/// What a row must have come to, or the patches had no effect.
struct intended_row {
  std::string key;
  std::optional<secret<json>> config;
  std::optional<bool> enabled;
};

struct proposal {
  std::string operation;
  safe_text server;
  /// To append. Empty when the config already is as asked.
  secret<json> patches{json::array()};
  std::vector<intended_row> intended;
  std::vector<notice> notes;
};

outcome<proposal> propose(const add_server& change, const layer_stack& stack, const profile& now);
outcome<proposal> propose(const edit_server& change, const layer_stack& stack, const profile& now);
outcome<proposal> propose(const switch_server& change, const layer_stack& stack, const profile& now);

/// `config` with what `edit` names changed, and all else as it is.
outcome<json> apply_edit(json config, const server_edit& edit);

/// The `!!js` value that forwards a variable. It gives a text even when the variable is unset.
json forwarding_expression(const forwarded_value& value);

} // namespace workbench
