#pragma once

#include "messages/dsh_version.hpp"

#include <optional>
#include <string_view>

namespace workbench {

/// What differs between the versions of dsh. The defaults are those of 0.1.
struct dsh_traits {
  /// The first version that acts so.
  std::string_view since;

  // Booting.

  /// A row that fails to load costs only its own server.
  bool boots_with_failed_rows = false;
  /// Of two rows with one id, the later silently takes the place of the earlier.
  bool later_id_wins = false;
  /// An `insert` that is `false`, `0` or the empty text is refused, and not skipped.
  bool refuses_falsy_insert = false;
  /// A bundle that is missing or unreadable is left out.
  bool skips_bad_bundles = false;
  /// Its own bundles are not linked under `profiles/node_modules`, so they cannot be read.
  bool hides_own_bundles = false;
  /// `dsh.bundle.patch` may list several files.
  bool takes_patch_lists = false;
  /// The home's `.env` may set the proxy variables.
  bool home_env_sets_proxy = false;
  /// Client rows may stand in an agent preset.
  bool has_presets = false;

  // Reloading.

  /// The good rows of a reload apply beside a bad one, and nothing is rolled back.
  bool reloads_row_by_row = false;

  // Its MCP client.

  /// It opens with `server/discover`, and starts a stdio server a second time after that.
  bool discovers_first = false;
  /// It has version 2 of the MCP SDK, which checks replies by other schemas, takes an empty cursor
  /// for a cursor, and asks for tools only where they are declared.
  bool has_sdk_2 = false;
  /// It follows a redirect to another origin, without `Authorization`.
  bool redirects_across_origins = false;
  /// It obeys the proxy variables unasked, and passes them on to stdio servers.
  bool uses_proxy = false;
  /// The most pages of tools that it lists.
  std::optional<size_t> max_pages;
  /// The default of `maxInstructionBytes`, where that key exists.
  std::optional<size_t> max_instruction_bytes;
  /// The row `mcp-manager` holds servers of its own.
  bool has_manager = false;
};

/// Whether `text` is a version such as `0.2.1` or `0.2.1-rc.2`.
bool is_version(std::string_view text);

/// Those of the latest known version that is not after `dsh`.
const dsh_traits& traits_of(const dsh_version& dsh);

} // namespace workbench
