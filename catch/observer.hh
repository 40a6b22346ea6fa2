// Catch2's events, cut down to those that decide a status.
#pragma once

#include <cstdint>
#include <string>

namespace hip_test {

class TestObserver {
 public:
  virtual ~TestObserver() = default;
  virtual void started(const std::string& test) = 0;
  virtual void failed(std::string text) = 0;
  virtual void skipped(const std::string& reason) = 0;
  virtual void ended(std::uint64_t assertions) = 0;
  // Comes in place of ended(), from a signal handler.
  virtual void crashed(const std::string& signal) = 0;
};

// Registers a listener that tells `observer`. Call it once.
void observe_tests(TestObserver& observer);

// The spec that selects the test with this name.
std::string spec_for(const std::string& test);

}  // namespace hip_test
