// The JSON that a test executable exchanges with the runner (docs/protocol.md).
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "current_test.hh"
#include "environment.hh"
#include "judge.hh"

namespace hip_test::records {

// Each appends one line to the file of --cts-records, if there is one, and throws if it cannot.
void test(const std::string& name, const std::vector<std::string>& tags, const std::string& file,
          std::size_t line);
void environment(const Environment& environment);
void error(const std::string& message);
void start(const std::string& name);
void end(const Ledger& ledger, const Outcome& outcome, double seconds, std::uint64_t checked);

// The names in the file of --cts-tests.
std::vector<std::string> read_test_names(const std::string& file);

}  // namespace hip_test::records
