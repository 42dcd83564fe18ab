#pragma once

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <memory>
#include <string_view>

namespace workbench {

/// An open file, closed with its last copy.
using descriptor = std::shared_ptr<const int>;

/// Takes what `open` gave. Null on failure; `errno` stays as it is, also when the file is closed.
inline descriptor own(int number) {
  if (number < 0)
    return nullptr;
  return {new int{number}, [](const int* file) {
            auto reason = errno;
            close(*file);
            delete file;
            errno = reason;
          }};
}

/// On failure, `errno` says why.
inline bool write_whole(int file, std::string_view bytes) {
  while (!bytes.empty()) {
    auto written = write(file, bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR)
      return false;
    bytes.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

} // namespace workbench
