#include "platform/memory.hpp"

#include <malloc.h>

namespace workbench::platform {

void release_free_memory() {
  malloc_trim(0);
}

} // namespace workbench::platform
