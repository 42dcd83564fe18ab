#include "actors/writer/plan.hpp"

#include "actors/writer/fragment.hpp"
#include "actors/writer/history.hpp"
#include "actors/writer/splice.hpp"
#include "config/evaluated.hpp"
#include "config/server_config.hpp"

namespace workbench {

namespace {

using refusal = std::optional<notice>;

bool is_users(const patch_layer& layer) {
  return layer.where.layer == layer::profile || layer.where.layer == layer::home;
}

size_t position_of(const layer_stack& stack, layer kind) {
  auto found = std::ranges::find(stack.layers, kind, [](auto& one) { return one.where.layer; });
  return static_cast<size_t>(found - stack.layers.begin());
}

/// Nothing can be predicted from a layer that cannot be read. An empty one hides nothing, though.
refusal find_unreadable(const layer_stack& stack) {
  for (const auto& layer : stack.layers)
    for (const auto& problem : layer.problems)
      if (!layer.document && problem.cause.code != "yaml-empty")
        return wrap("write-unreadable", problem);
  return std::nullopt;
}

outcome<done> draft_patches(planned_write& plan, const proposal& proposed,
                            const write_setting& setting) {
  const auto& patches = proposed.patches.expose();
  const auto& layer = plan.basis.layers[plan.target];
  plan.preview = {proposed.operation, proposed.server, layer.where,
                  masked_fragment(patches, setting.redact), proposed.notes};
  plan.identity = proposed.patches;
  auto written = patches.empty() ? layer : append_patches(layer, patches);
  if (!written)
    return written.error();
  plan.written = *std::move(written);
  return done{};
}

outcome<done> draft_undo(planned_write& plan) {
  std::optional<write_history> newest;
  for (size_t position = 0; position < plan.basis.layers.size(); ++position) {
    const auto& layer = plan.basis.layers[position];
    if (!is_users(layer) || plan.asked.layer.value_or(layer.where.layer) != layer.where.layer)
      continue;
    auto history = write_history::read(layer);
    if (!history)
      return history.error();
    if (const auto* last = history->last_in_effect(); last != nullptr && last->at > plan.undoes) {
      plan.undoes = last->at;
      plan.target = position;
      newest = *std::move(history);
    }
  }
  if (!newest)
    return notice{"undo-nothing"};
  const auto& layer = plan.basis.layers[plan.target];
  auto content = newest->content_before(*newest->last_in_effect(), layer.text);
  if (!content)
    return content.error();
  auto writes = newest->list();
  const auto& write = *std::ranges::find(writes, plan.undoes, &past_write::at);
  plan.preview = {"undo", write.server, layer.where, write.fragment};
  plan.identity = secret{json{layer.file.native(), plan.undoes}};
  plan.written = *content ? parse_layer(layer.file, layer.where.layer, (*content)->expose())
                          : patch_layer{layer.file, layer.where};
  return done{};
}

layer_stack with_layer(layer_stack stack, const patch_layer& written) {
  stack.layers[position_of(stack, written.where.layer)] = written;
  return stack;
}

/// The home layer is a part of every profile.
refusal check_other_profiles(const planned_write& plan, const write_setting& setting) {
  auto location = setting.location;
  location.patch_files.clear();
  for (const auto& name : profiles_in(location.home)) {
    location.name = name;
    auto stack = read_layers(location, setting.inherited, &plan.basis);
    if (!stack || name == setting.location.name)
      continue;
    auto after = compose_profile(with_layer(*stack, plan.written));
    for (const auto& problem : new_problems(compose_profile(*stack), after)) {
      if (problem.severity == severity::error) {
        auto refused = wrap("write-breaks-other-profile", problem);
        refused.args["profile"] = safe_text::label(name);
        return refused;
      }
    }
  }
  return std::nullopt;
}

/// dsh never evaluated a disabled row's config, and stops if that now gives `undefined` or throws.
refusal check_expressions(const server_row& row, const secret<environment>& env,
                          const write_setting& setting) {
  auto sources = expressions_in(row.config.expose());
  if (sources.empty())
    return std::nullopt;
  auto results = setting.evaluate(sources, env);
  if (!results)
    return results.error();
  auto evaluated = put_values(row.config.expose(), *results, *row.configured_at, setting.redact);
  auto problems = evaluated.problems;
  if (problems.empty()) {
    auto redact = setting.redact.with(sensitive_values(evaluated.value.expose()));
    problems = resolve(row, evaluated.value.expose(), env, redact).info.problems;
  }
  auto error = std::ranges::find(problems, severity::error, &config_problem::severity);
  return error == problems.end() ? refusal{} : wrap("write-breaks-boot-here", *error);
}

refusal predict(planned_write& plan, const profile& before,
                const std::vector<intended_row>& intended, const write_setting& setting) {
  auto stack = with_layer(plan.basis, plan.written);
  auto after = compose_profile(stack);
  auto problems = new_problems(before, after);
  for (const auto& problem : problems)
    if (problem.severity == severity::error)
      return wrap("write-breaks-boot", problem);
  if (auto refused = find_no_effect(intended, stack, after, plan.written.where.layer))
    return refused;
  plan.rows = compare_rows(before, after);
  for (const auto& row : plan.rows.revived)
    if (auto refused = check_expressions(row, after.env, setting))
      return refused;

  auto& notes = plan.preview.notes;
  if (plan.preview.operation != "disable")
    for (const auto& problem : problems)
      notes.push_back(problem.cause);
  for (const auto& row : plan.rows.changed)
    if (member(row.config.expose(), "failOnStartupError") == true &&
        is_enabled(row.disabled.expose()) != false)
      notes.push_back({"note-fails-on-startup"});
  plan.standing_error = first_error(after);
  if (plan.standing_error)
    notes.push_back(wrap("note-standing-error", *plan.standing_error));
  return plan.written.where.layer == layer::home ? check_other_profiles(plan, setting) : refusal{};
}

} // namespace

outcome<planned_write> plan_write(const write_request& asked, layer_stack stack,
                                  const write_setting& setting) {
  if (auto refused = find_unreadable(stack))
    return *refused;
  planned_write plan{.asked = asked, .basis = std::move(stack)};
  plan.target = position_of(plan.basis, asked.layer.value_or(layer::profile));
  auto before = compose_profile(plan.basis);
  std::vector<intended_row> intended;
  auto draft = [&]<class Change>(const Change& change) -> outcome<done> {
    if constexpr (std::is_same_v<Change, undo_write>) {
      return draft_undo(plan);
    } else {
      auto proposed = propose(change, plan.basis, before);
      if (!proposed)
        return proposed.error();
      intended = proposed->intended;
      return draft_patches(plan, *proposed, setting);
    }
  };
  if (auto drafted = std::visit(draft, asked.change.expose()); !drafted)
    return drafted.error();
  if (plan.preview.fragment.empty())
    return plan;
  if (auto refused = predict(plan, before, intended, setting))
    return *refused;
  return plan;
}

outcome<std::vector<past_write>> list_writes(const layer_stack& stack) {
  std::vector<past_write> writes;
  for (const auto& layer : stack.layers) {
    if (!is_users(layer))
      continue;
    auto history = write_history::read(layer);
    if (!history)
      return history.error();
    std::ranges::move(history->list(), std::back_inserter(writes));
  }
  std::ranges::stable_sort(writes, {}, &past_write::at);
  return writes;
}

} // namespace workbench
