#pragma once

#include <curl/curl.h>

namespace workbench::io {

/// libcurl's functions, each without its `curl_`. It brings some thirty libraries, which take
/// longer to load than most commands take to run, so it is loaded when it is first needed.
class libcurl {
  /// Converts to a pointer to the function of that name.
  struct symbol {
    void* address;
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
  };

  symbol find(const char* name) const;

  void* library_;

public:
  libcurl();

  /// False on a system that lacks the library. No function may be called then.
  bool is_loaded() const { return library_ != nullptr; }

  decltype(&curl_global_init) global_init = find("curl_global_init");
  decltype(&curl_easy_init) easy_init = find("curl_easy_init");
  decltype(&curl_easy_cleanup) easy_cleanup = find("curl_easy_cleanup");
  decltype(&curl_easy_setopt) easy_setopt = find("curl_easy_setopt");
  decltype(&curl_easy_getinfo) easy_getinfo = find("curl_easy_getinfo");
  decltype(&curl_easy_pause) easy_pause = find("curl_easy_pause");
  decltype(&curl_easy_strerror) easy_strerror = find("curl_easy_strerror");
  decltype(&curl_multi_init) multi_init = find("curl_multi_init");
  decltype(&curl_multi_cleanup) multi_cleanup = find("curl_multi_cleanup");
  decltype(&curl_multi_setopt) multi_setopt = find("curl_multi_setopt");
  decltype(&curl_multi_add_handle) multi_add_handle = find("curl_multi_add_handle");
  decltype(&curl_multi_remove_handle) multi_remove_handle = find("curl_multi_remove_handle");
  decltype(&curl_multi_socket_action) multi_socket_action = find("curl_multi_socket_action");
  decltype(&curl_multi_info_read) multi_info_read = find("curl_multi_info_read");
  decltype(&curl_share_init) share_init = find("curl_share_init");
  decltype(&curl_share_cleanup) share_cleanup = find("curl_share_cleanup");
  decltype(&curl_share_setopt) share_setopt = find("curl_share_setopt");
  decltype(&curl_slist_append) slist_append = find("curl_slist_append");
  decltype(&curl_slist_free_all) slist_free_all = find("curl_slist_free_all");
  decltype(&curl_url) url = find("curl_url");
  decltype(&curl_url_cleanup) url_cleanup = find("curl_url_cleanup");
  decltype(&curl_url_get) url_get = find("curl_url_get");
  decltype(&curl_url_set) url_set = find("curl_url_set");
  decltype(&curl_free) free = find("curl_free");
};

/// Loads and starts the library on its first call, which may be on any thread.
const libcurl& curl();

} // namespace workbench::io
