// What the tests of hip-cts share.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "stand_in_suite.hh"

namespace qualify {

inline void expect_text(const std::string& text, const Strings& parts, const Strings& absent = {}) {
  INFO(text);
  for (const std::string& part : parts) {
    CAPTURE(part);
    CHECK(text.find(part) != std::string::npos);
  }
  for (const std::string& part : absent) {
    CAPTURE(part);
    CHECK(text.find(part) == std::string::npos);
  }
}

// The command ended with this status, and printed each of `parts` and none of `absent`.
inline void expect(const Captured& command, int status, const Strings& parts = {},
                   const Strings& absent = {}) {
  expect_text(command.output, parts, absent);
  INFO(command.output);
  REQUIRE(command.exit.describe() == Exit{.status = status}.describe());
}

}  // namespace qualify
