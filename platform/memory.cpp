#include "platform/memory.hpp"

#include <malloc.h>

namespace workbench::io {

void release_free_memory() {
  malloc_trim(0);
}

} // namespace workbench::io
