#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <string_view>
#include <utility>

namespace workbench::platform {

/// An open file, or none. Closing it leaves `errno` as it is.
class descriptor {
public:
  descriptor() = default;
  explicit descriptor(int number) : number_{number} {}
  descriptor(descriptor&& other) noexcept : number_{other.release()} {}
  descriptor& operator=(descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~descriptor() {
    auto reason = errno;
    if (*this)
      close(number_);
    errno = reason;
  }

  explicit operator bool() const { return number_ >= 0; }
  int get() const { return number_; }
  int release() { return std::exchange(number_, -1); }

private:
  int number_ = -1;
};

/// No child inherits it, and only its owner can read one that is made. On failure, `errno` says
/// why.
inline descriptor open_file(const std::filesystem::path& file, int flags) {
  return descriptor{open(file.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR)};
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

} // namespace workbench::platform
