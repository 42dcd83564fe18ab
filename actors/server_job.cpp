#include "actors/server_job.hpp"

namespace workbench {

std::optional<notice> refusal_in(const session_facts& facts, const safe_text& server) {
  if (facts.fault == fault::cancelled)
    return notice{"cancelled"};
  if (facts.fault == fault::limit_passed && facts.limit)
    return facts.limit;
  if (facts.phase != phase::request)
    return std::nullopt;
  if (facts.fault == fault::timeout)
    return timed_out(facts.timeout);
  if (facts.fault == fault::rpc_error)
    return notice{"request-refused",
                  {{"server", server},
                   {"code", safe_text{facts.rpc_code.value_or(0)}},
                   {"detail", facts.detail}}};
  return std::nullopt;
}

} // namespace workbench
