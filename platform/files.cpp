#include "platform/files.hpp"

#include "platform/descriptor.hpp"

#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <array>
#include <string>

namespace workbench::platform {

bool copy_access_list(const std::filesystem::path& from, int to) {
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  auto size = getxattr(from.c_str(), access_list, list.data(), list.size());
  if (size > 0)
    return fsetxattr(to, access_list, list.data(), static_cast<size_t>(size), 0) == 0;
  fremovexattr(to, access_list);
  return true;
}

bool try_lock(int file) {
  flock whole{.l_type = F_WRLCK};
  return fcntl(file, F_OFD_SETLK, &whole) == 0;
}

bool is_locked(const std::filesystem::path& file) {
  flock whole{.l_type = F_RDLCK};
  auto opened = open_file(file, O_RDONLY | O_NONBLOCK);
  return opened && fcntl(opened.get(), F_OFD_GETLK, &whole) == 0 && whole.l_type != F_UNLCK;
}

std::filesystem::path keep_in_memory(std::string_view bytes) {
  descriptor file{memfd_create("mcp-workbench", MFD_CLOEXEC)};
  if (!file || !write_whole(file.get(), bytes))
    return {};
  return "/proc/self/fd/" + std::to_string(file.release());
}

int64_t changed_at(const std::filesystem::path& file) {
  struct stat facts{};
  return lstat(file.c_str(), &facts) == 0
             ? (facts.st_ctim.tv_sec * 1'000) + (facts.st_ctim.tv_nsec / 1'000'000)
             : 0;
}

} // namespace workbench::platform
