#include "adapters/io/libcurl.hpp"

#include <dlfcn.h>

namespace workbench::io {

libcurl::libcurl() : library_{dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL)} {
  if (is_loaded())
    global_init(CURL_GLOBAL_DEFAULT);
}

libcurl::symbol libcurl::find(const char* name) const {
  return {is_loaded() ? dlsym(library_, name) : nullptr};
}

const libcurl& curl() {
  static const libcurl loaded;
  return loaded;
}

} // namespace workbench::io
