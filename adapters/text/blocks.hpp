#pragma once

#include "adapters/text/text_writer.hpp"
#include "messages/requests.hpp"

// The parts of the output that the command line and `/mcp` have in common.

namespace workbench {

/// An error in words, with the nearest name on a line of its own if it suggests one.
std::string describe_error(const notice& error, language lang);

cell verdict_cell(const text_writer& out, verdict value);

/// Milliseconds, to a tenth while there are few.
safe_text format_ms(std::chrono::microseconds took);

/// One line for each: place, severity and cause.
/// Which version of dsh was judged for, and how it was found.
void write_version(text_writer& out, const dsh_version& dsh);

/// Each with what it stops. That it stops nothing is said only with `tells_harmless`.
void write_problems(text_writer& out, const std::vector<config_problem>& problems,
                    bool tells_harmless = false);

/// Those of the servers and those that belong to none.
std::vector<config_problem> all_problems(const status_reply& status);

/// The cause, evidence and advice of each diagnosis.
void write_diagnoses(text_writer& out, const server_view& server);

/// What the last probe found and, if asked, how long each phase took.
void write_probe(text_writer& out, const server_view& server, bool with_phases);

/// Everything known of one server.
void write_server(text_writer& out, const server_view& server, bool with_phases);

/// A server that a request could not reach, and why.
void write_unreachable(text_writer& out, const server_view& server);

/// The file, the fragment and the notes of a write.
void write_preview_of(text_writer& out, const write_preview& preview);

/// What became of a write.
void write_outcome(text_writer& out, const write_reply& written);

/// The changes to a server's tools that were accepted.
void write_acknowledged(text_writer& out, const ack_reply& acknowledged);

/// Which way a call or a browse went, how long it took, and whether digits were lost on it.
std::string describe_route(const text_writer& out, const server_answer& answer);

} // namespace workbench
