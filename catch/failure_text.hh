// A failed assertion as text. Its first line says what was wrong; known defects match the whole.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace Catch {
struct AssertionStats;
}

namespace hip_test {

// `sections` begins with the test itself.
std::string failure_text(const Catch::AssertionStats& assertion,
                         const std::vector<std::string>& sections);

// __FILE__ from the top of the checkout, wherever that was built.
std::string source_path(std::string_view file);

std::string place(std::string_view file, std::size_t line);

}  // namespace hip_test
