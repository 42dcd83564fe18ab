#include "actors/status/connection.hpp"

#include <boost/test/unit_test.hpp>

using namespace workbench;
using enum observation_kind;
using status = connection_status;

namespace {

/// One row, with its observations numbered as the plugin numbers them.
struct watched_row {
  connection_state state;
  uint64_t count = 0;

  void see(host_observation seen) {
    seen.number = count++;
    seen.seen_at = static_cast<int64_t>(count);
    observe(state, seen);
  }

  void see(observation_kind kind, safe_text::literal error = "") {
    see({.kind = kind, .error = safe_text{error}, .attempt = 1, .max_attempts = 10});
  }

  void hear_api(observation_kind kind) { see({.kind = kind, .source = status_source::seam}); }

  void request(safe_text::literal method, int code, safe_text::literal error = "",
               bool shared = false) {
    see({.kind = observation_kind::http_exchange,
         .http = {safe_text{method}, code, safe_text{error}, true, shared}});
  }

  void start() {
    see(row_loading);
    see(row_active);
  }
};

} // namespace

BOOST_FIXTURE_TEST_SUITE(connection_fold, watched_row)

BOOST_AUTO_TEST_CASE(a_silent_first_attempt_is_a_connection) {
  see(row_loading);
  BOOST_CHECK(state.status == status::connecting);
  see(row_active);
  BOOST_CHECK(state.status == status::connected);
  BOOST_CHECK(state.source == status_source::observed);
  BOOST_CHECK(state.reconnects == 0U);
  BOOST_TEST(state.connected_at == 2);
}

BOOST_AUTO_TEST_CASE(an_active_row_whose_attempt_failed_keeps_the_cause_to_the_end) {
  see(row_loading);
  see({.kind = attempt_failed, .error = safe_text{"closed"}, .exit = process_exit{3}});
  see(retry_scheduled, "retrying");
  see(row_active);
  BOOST_CHECK(state.status == status::waiting);
  see(gave_up, "giving up");
  BOOST_CHECK(state.status == status::exhausted);
  BOOST_TEST(state.last_error.str() == "closed");
  BOOST_CHECK(state.exit == process_exit{3});
}

BOOST_AUTO_TEST_CASE(each_recovery_counts_once_however_many_attempts_it_took) {
  start();
  for (int outage = 0; outage < 2; ++outage) {
    see({.kind = connection_lost, .max_attempts = 10, .exit = process_exit{9}});
    BOOST_CHECK(state.status == status::waiting);
    see(attempt_failed);
    see(retry_scheduled);
    see(connected);
  }
  BOOST_CHECK(state.reconnects == 2U);
  BOOST_CHECK(!state.exit);
}

BOOST_AUTO_TEST_CASE(a_loss_with_no_retry_is_the_end) {
  start();
  see({.kind = connection_lost});
  BOOST_CHECK(state.status == status::exhausted);
}

BOOST_AUTO_TEST_CASE(a_process_that_the_host_ended_is_no_cause) {
  see(row_loading);
  see(attempt_failed, "timed out");
  see({.kind = retry_scheduled, .exit = process_exit{std::nullopt, safe_text{"SIGTERM"}}});
  BOOST_CHECK(!state.exit);
}

BOOST_AUTO_TEST_CASE(a_row_whose_start_was_missed_is_unknown_until_it_speaks) {
  see(row_active);
  BOOST_CHECK(state.status == status::unknown);
  BOOST_CHECK(state.source == status_source::derived);
  see(connection_lost);
  see(connected);
  BOOST_CHECK(state.status == status::connected);
  BOOST_CHECK(!state.reconnects);
}

BOOST_AUTO_TEST_CASE(lost_events_make_the_state_unknown_until_the_next_start) {
  start();
  count += 5;
  see(other);
  BOOST_CHECK(state.status == status::unknown);
  see(connected);
  BOOST_CHECK(!state.reconnects);
  count += 1;
  start();
  BOOST_CHECK(state.reconnects == 0U);
}

BOOST_AUTO_TEST_CASE(a_failed_row_and_rejected_tools_last_until_the_next_try) {
  see(row_loading);
  see(error_logged, "invalid config");
  see(row_unloaded);
  see(row_failed);
  BOOST_TEST(state.entry_failed);
  BOOST_TEST(state.last_error.str() == "invalid config");
  see(row_loading);
  see(tools_rejected);
  see(row_active);
  BOOST_TEST(!state.entry_failed);
  BOOST_TEST(state.tools_rejected);
  see(tools_resyncing);
  BOOST_TEST(!state.tools_rejected);
}

BOOST_AUTO_TEST_CASE(a_status_api_outranks_the_log_which_still_gives_causes) {
  start();
  hear_api(connected);
  see({.kind = connection_lost, .max_attempts = 10, .exit = process_exit{7}});
  BOOST_CHECK(state.status == status::connected);
  hear_api(retry_scheduled);
  BOOST_CHECK(state.exit == process_exit{7});
  see(connected);
  BOOST_CHECK(state.status == status::waiting);
  hear_api(connected);
  hear_api(connected);
  BOOST_CHECK(state.source == status_source::seam);
  BOOST_CHECK(state.reconnects == 1U);
}

BOOST_AUTO_TEST_CASE(the_ordinary_life_of_http_is_no_fault) {
  start();
  request("GET", 405);
  request("GET", 404);
  request("GET", 200, "UND_ERR_SOCKET");
  request("POST", 200, "UND_ERR_BODY_TIMEOUT");
  request("POST", 0, "AbortError");
  request("DELETE", 500);
  BOOST_CHECK(!state.http);
  BOOST_TEST(state.last_error.empty());
}

BOOST_AUTO_TEST_CASE(a_failed_request_stands_until_one_succeeds) {
  start();
  request("GET", 0, "ECONNREFUSED");
  BOOST_TEST(state.http.value().error_code.str() == "ECONNREFUSED");
  request("GET", 400);
  BOOST_CHECK((state.http == http_failure{400, {}, true}));
  BOOST_CHECK(state.status == status::connected);
  request("POST", 200);
  BOOST_CHECK(!state.http);
  BOOST_TEST(state.last_failure_at == 4);
  BOOST_TEST(state.last_success_at == 5);
  request("POST", 200, "UND_ERR_SOCKET");
  BOOST_TEST(state.http.value().status == 0);
}

BOOST_AUTO_TEST_CASE(a_twin_is_blamed_only_for_an_address_that_does_not_answer) {
  start();
  request("POST", 404, "", true);
  BOOST_CHECK(!state.http);
  request("POST", 0, "ECONNREFUSED", true);
  BOOST_CHECK(state.http);
}

BOOST_AUTO_TEST_SUITE_END()
