#include "actors/roster/roster.hpp"

#include "config/layers.hpp"

namespace workbench {

namespace {

struct roster_state {
  actor_options options;
  std::shared_ptr<row_book> book;
  std::optional<profile_location> files;
  layer_stack layers;
};

using roster_self = roster_actor::stateful_pointer<roster_state>;

void evaluate(roster_self self, row_book::part which, const std::vector<std::string>& names,
              const pending<done>& answer) {
  auto batch = self->state.book->unevaluated(which, names);
  auto go_on = [=](const std::vector<evaluation>& results) {
    if (!batch.rows.empty()) {
      self->state.book->settle(batch, results);
      report(self->state.options, self->state.book->rows());
    }
    if (which == row_book::part::disabled)
      evaluate(self, row_book::part::config, names, answer);
    else
      answer(done{});
  };
  if (batch.sources.expose().empty())
    return go_on({});
  using evaluations = outcome<std::vector<evaluation>>;
  self->state.options.evaluator->evaluate(
      batch.sources, self->state.book->env(),
      resume<evaluations>(self, defaults::answer_deadline, [=](const std::optional<evaluations>& results) {
        if (results && *results)
          go_on(**results);
        else
          answer(results ? results->error() : notice{"internal-timeout"});
      }));
}

std::optional<profile> read_files(roster_state& state) {
  auto stack = read_layers(*state.files, state.book->env().expose(), &state.layers);
  if (!stack)
    return std::nullopt;
  state.layers = *std::move(stack);
  return compose_profile(state.layers);
}

launches launches_for(const row_book& book, const get_launches& asked) {
  launches result{.redact = book.redact()};
  auto add = [&](const row_book::entry* entry) {
    if (entry != nullptr && entry->launch && entry->info.enabled == true)
      result.tickets.push_back({entry->row.key, entry->info.name.str(), entry->info.transport,
                                entry->info.generation, *entry->launch});
  };
  if (asked.keys)
    for (const auto& key : *asked.keys)
      add(book.find(key));
  else
    for (const auto& entry : book.entries())
      add(&entry);
  return result;
}

roster_actor::behavior_type roster(roster_self self, roster_state initial) {
  silence(self);
  self->state = std::move(initial);
  auto& book = *self->state.book;
  return {
      [self, &book](const host_rows& reported) {
        auto outdated = self->state.files && book.files_changed(reported.rows);
        book.adopt(reported.rows, outdated ? read_files(self->state) : std::nullopt);
        report(self->state.options, book.rows());
        return book.redact();
      },
      [](reload_files) {},
      [&book](get_redactor) { return book.redact(); },
      [self](const evaluate_rows& asked) {
        evaluate(self, row_book::part::disabled, asked.names, pending<done>{self});
        return later<done>{};
      },
      [&book](const get_launches& asked) { return launches_for(book, asked); },
  };
}

} // namespace

roster_actor spawn_roster(caf::actor_system& system, const actor_options& options,
                          std::shared_ptr<row_book> book, std::optional<profile_location> files) {
  // Before the actor runs, so that no request can reach status ahead of the rows.
  report(options, book->rows());
  roster_state initial{options, std::move(book), std::move(files)};
  // Reading files blocks, so a roster that does so gets a thread of its own.
  return initial.files ? system.spawn<caf::detached>(roster, std::move(initial))
                            : system.spawn(roster, std::move(initial));
}

} // namespace workbench
