#pragma once

#include "config/profile.hpp"
#include "messages/ports.hpp"

namespace workbench {

/// Whether `disabled`, an array as in `server_row`, leaves the row on. Unknown while that hangs on
/// an expression.
std::optional<bool> is_enabled(const json& disabled);

/// The row as users see it, from its config as written: an expression shows as its masked source.
/// Leaves `generation` at 0.
row_info describe(const server_row& row, const redactor& redact);

/// What a row comes to once its expressions have values.
struct resolved_row {
  /// With the row's own problems, and those that evaluation revealed.
  row_info info;
  /// Absent when the config is invalid.
  std::optional<secret<launch_config>> launch;
};

/// Checks `evaluated`, the row's config after `substitute` or as the host evaluated it, as the
/// host's client does. An expression that gave `undefined`, alone or inside a text such as
/// `Bearer undefined`, is the problem `expression-unset` with the arguments `key` and `expression`.
resolved_row resolve(const server_row& row, const json& evaluated,
                     const secret<environment>& host_env, const redactor& redact);

} // namespace workbench
