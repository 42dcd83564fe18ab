#include "actors/journal/private_file.hpp"

#include <sys/stat.h>

#include <tuple>

namespace workbench {

namespace fs = std::filesystem;

namespace {

/// What root makes in a user's home must stay that user's to use.
void give_to_folder_owner(const fs::path& made) {
  struct stat folder{};
  if (geteuid() == 0 && stat(made.parent_path().c_str(), &folder) == 0)
    std::ignore = lchown(made.c_str(), folder.st_uid, folder.st_gid);
}

bool make_folder(const fs::path& folder) {
  if (mkdir(folder.c_str(), S_IRWXU) == 0) {
    give_to_folder_owner(folder);
    return true;
  }
  return errno == EEXIST || (errno == ENOENT && folder.has_relative_path() &&
                             make_folder(folder.parent_path()) && make_folder(folder));
}

} // namespace

platform::descriptor open_private(const fs::path& file, int flags) {
  auto create = [&] { return platform::open_file(file, flags | O_CREAT | O_EXCL); };
  auto made = create();
  if (!made && errno == ENOENT && make_folder(file.parent_path()))
    made = create();
  if (!made && errno == EEXIST)
    return platform::open_file(file, flags);
  if (made)
    give_to_folder_owner(file);
  return made;
}

} // namespace workbench
