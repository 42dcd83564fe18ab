#include "config/dsh_traits.hpp"

#include <re2/re2.h>

#include <array>

namespace workbench {

namespace {

constexpr dsh_traits dsh_0_1{.since = "0.0.0"};

constexpr dsh_traits dsh_0_2{.since = "0.2.0",
                             .boots_with_failed_rows = true,
                             .later_id_wins = true,
                             .refuses_falsy_insert = true,
                             .skips_bad_bundles = true,
                             .hides_own_bundles = true,
                             .takes_patch_lists = true,
                             .home_env_sets_proxy = true,
                             .has_presets = true,
                             .reloads_row_by_row = true,
                             .discovers_first = true,
                             .has_sdk_2 = true,
                             .redirects_across_origins = true,
                             .uses_proxy = true,
                             .max_pages = 64,
                             .max_instruction_bytes = 32'768};

/// Read from its source, and not run.
constexpr dsh_traits dsh_0_2_2 = [] {
  auto traits = dsh_0_2;
  traits.since = "0.2.2";
  traits.has_manager = true;
  return traits;
}();

/// Oldest first.
constexpr std::array versions{dsh_0_1, dsh_0_2, dsh_0_2_2};

/// A pre-release counts as the release that it leads to.
std::optional<std::array<unsigned, 3>> release_of(std::string_view text) {
  static const re2::LazyRE2 form{
      R"((\d{1,6})\.(\d{1,6})(?:\.(\d{1,6}))?(?:[-+.a-z][\w.+-]{0,40})?)"};
  std::array<unsigned, 3> parts{};
  std::string patch;
  if (!re2::RE2::FullMatch({text.data(), text.size()}, *form, parts.data(), &parts[1], &patch))
    return std::nullopt;
  parts[2] = patch.empty() ? 0 : static_cast<unsigned>(std::stoul(patch));
  return parts;
}

} // namespace

bool is_version(std::string_view text) {
  return release_of(text).has_value();
}

const dsh_traits& traits_of(const dsh_version& dsh) {
  auto release = release_of(dsh.number.str());
  for (auto known = versions.rbegin(); known != versions.rend(); ++known)
    if (release >= release_of(known->since))
      return *known;
  return dsh_0_2;
}

} // namespace workbench
