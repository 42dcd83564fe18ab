#pragma once

#include "actors/plumbing.hpp"

namespace workbench {

struct errand_state {
  actor_options options;
  request_context context;
  size_t repairs_made = 0;
};

using errand_self = errand_actor::stateful_pointer<errand_state>;

/// The steps of a write: plan, approval, the test if there is one, and commit.
void run_write(errand_self self, const write_request& asked, const pending<reply>& answer);

} // namespace workbench
