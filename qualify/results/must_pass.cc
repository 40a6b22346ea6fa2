#include "must_pass.hh"

#include <set>

namespace qualify {

Strings read_must_pass(const fs::path& path) {
  std::set<std::string> names;
  for (const fs::path& file : fs::is_directory(path) ? files_in(path, ".txt") : std::vector{path}) {
    for (NumberedLine& line : read_lines(file)) names.insert(std::move(line.text));
  }
  return {names.begin(), names.end()};
}

}  // namespace qualify
