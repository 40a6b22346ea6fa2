#pragma once

#include <optional>

namespace hip_test {

// If run_child started this process, runs the child's body and gives the exit status.
std::optional<int> run_as_child(int argc, const char* const* argv);

}  // namespace hip_test
