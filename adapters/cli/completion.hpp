#pragma once

#include "messages/launch.hpp"

#include <istream>
#include <string>

namespace CLI {
class App;
} // namespace CLI

namespace workbench {

/// The answer to `completion.bash`. `typed` has the words up to the cursor, each ended by a NUL.
/// The first line is `files`, `folders` or `words`, and the words follow, one a line. They are read
/// off the declarations in `app`. Nothing is started or evaluated.
std::string complete_words(const CLI::App& app, std::istream& typed, const environment& env);

} // namespace workbench
