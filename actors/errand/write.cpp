#include "actors/errand/write.hpp"

namespace workbench {

namespace {

using std::chrono::steady_clock;

/// Each file is repaired at most twice: to be readable, and then in its rows.
constexpr size_t max_repairs = 8;

/// One offer on its way to the disk.
struct pursuit {
  errand_self self;
  write_request asked;
  write_offer offer;
  pending<reply> answer;
  std::shared_ptr<const server_view> tested;

  void end(write_result result) const {
    result.tested = tested;
    answer(reply{write_reply{offer.preview, std::move(result)}});
  }

  void refuse(notice cause) const { end({write_state::refused, std::move(cause)}); }

  void start() const {
    const auto& context = self->state.context;
    if (offer.preview.fragment.empty())
      return end({write_state::unchanged});
    if (asked.dry_run)
      return end({write_state::previewed});
    if (!self->state.options.settings.write_enabled || offer.forbidden)
      return refuse({"write-disabled"});
    if (!context.approve)
      return refuse({"write-needs-approval"});
    auto on_decision = [*this](const std::optional<outcome<done>>& approved) {
      if (!approved || !*approved)
        refuse(approved ? approved->error() : notice{"write-unanswered"});
      else if (offer.to_test)
        test();
      else
        commit();
    };
    context.approve(offer.preview,
                    resume<outcome<done>>(self, defaults::approval_deadline, on_decision));
  }

  void test() const {
    auto on_view = [next = *this](server_view& view) mutable {
      const auto& probe = view.state.probe;
      auto passed = probe && probe->facts.fault == fault::none &&
                    view.assessment.verdict != verdict::critical;
      next.tested = std::make_shared<const server_view>(std::move(view));
      if (!passed)
        next.refuse({"test-failed"});
      else if (next.asked.test_only)
        next.end({write_state::previewed});
      else
        next.commit();
    };
    auto on_probe = [self = self, answer = answer, on_view](server_state& probed) {
      ask(self, &team::status, std::move(probed), answer, on_view);
    };
    ask(self, &team::probe, probe_candidate{*offer.to_test, self->state.context.stop}, answer,
        on_probe, self->state.options.settings.probe_timeout + defaults::answer_deadline);
  }

  void commit(steady_clock::time_point since = steady_clock::now()) const {
    if (self->state.context.stop.stop_requested())
      return answer(notice{"cancelled"});
    auto on_commit = [*this](const commit_answer& committed) {
      if (const auto* altered = std::get_if<write_offer>(&committed))
        pursuit{self, asked, *altered, answer}.start();
      else if (offer.continues && ++self->state.repairs_made < max_repairs)
        go_on();
      else
        end(std::get<write_result>(committed));
    };
    auto on_error = [*this, since](caf::error& error) {
      auto cause = to_notice(error);
      if (cause.code == "write-profile-locked" &&
          steady_clock::now() - since < defaults::profile_lock_deadline)
        commit(since);
      else
        answer(std::move(cause));
    };
    auto writer = self->state.options.directory->find(&team::writer);
    self->request(writer, defaults::commit_deadline, commit_plan{offer.id})
        .then(on_commit, on_error);
  }

  /// What stops the next repair must not read as if nothing had been written.
  void go_on() const {
    run_write(
        self, asked,
        pending<reply>{[answer = answer, file = offer.preview.file.file](outcome<reply> next) {
          answer(next ? std::move(next)
                      : wrap("repair-incomplete", next.error(), {{"file", file}}));
        }});
  }
};

} // namespace

void run_write(errand_self self, const write_request& asked, const pending<reply>& answer) {
  ask(
      self, &team::writer, asked, answer,
      [=](const write_offer& offer) { pursuit{self, asked, offer, answer}.start(); },
      defaults::commit_deadline);
}

} // namespace workbench
