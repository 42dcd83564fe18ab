#pragma once

namespace workbench::platform {

/// Gives the heap's free pages back to the system. glibc would keep, for each thread, the most
/// that the thread ever needed.
void release_free_memory();

} // namespace workbench::platform
