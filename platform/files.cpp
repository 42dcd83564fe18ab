#include "platform/files.hpp"

#include <sys/stat.h>
#include <sys/xattr.h>

#include <array>
#include <fstream>
#include <string>

namespace workbench::io {

bool copy_access_list(const std::filesystem::path& from, int to) {
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  auto size = getxattr(from.c_str(), access_list, list.data(), list.size());
  if (size > 0)
    return fsetxattr(to, access_list, list.data(), static_cast<size_t>(size), 0) == 0;
  fremovexattr(to, access_list);
  return true;
}

bool is_locked(const std::filesystem::path& file) {
  struct stat status{};
  if (stat(file.c_str(), &status) != 0)
    return false;
  std::ifstream locks{"/proc/locks"};
  auto inode = ':' + std::to_string(status.st_ino) + ' ';
  for (std::string line; std::getline(locks, line);)
    if (line.find("FLOCK") != std::string::npos && line.find(inode) != std::string::npos)
      return true;
  return false;
}

} // namespace workbench::io
