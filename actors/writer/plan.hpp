#pragma once

#include "actors/writer/disk.hpp"
#include "actors/writer/predict.hpp"
#include "messages/ports.hpp"

namespace workbench {

/// What a plan is made from.
struct write_setting {
  profile_location location;
  environment inherited;
  redactor redact;
  /// Blocks until it has the values of these expressions.
  std::function<outcome<std::vector<evaluation>>(const std::vector<std::string>& sources,
                                                 const secret<environment>& env)>
      evaluate;
};

/// A write that has been predicted to be safe and to have its effect.
struct planned_write {
  write_request asked;
  write_preview preview;
  /// What an approval is for. A plan made from other files needs no new one if this is the same.
  secret<json> identity;
  /// The files as they were read, and the position among them of the one that changes.
  layer_stack basis;
  size_t target = 0;
  /// That layer afterwards.
  patch_layer written;
  /// For an undo, the `at` of the write that it takes back.
  int64_t undoes = 0;
  row_changes rows;
  /// A fault that was there before and stays, for which dsh will not load the files.
  std::optional<config_problem> standing_error;
};

/// Reads the record of past writes and, for the home layer, the other profiles; changes nothing.
outcome<planned_write> plan_write(const write_request& asked, layer_stack stack,
                                  const write_setting& setting);

/// The writes to the profile's file and to the home's, oldest first.
outcome<std::vector<past_write>> list_writes(const layer_stack& stack);

} // namespace workbench
