// Runs of tests under one setting of the emulator, several at a time.
#pragma once

#include <deque>
#include <list>

#include "qualify/run/batch.hh"

namespace mutation {

using namespace qualify;

// Tests that can share a process.
struct Leg {
  TestList tests;
  Variables variables;
  double timeout_seconds;
};

// Takes its legs in order, and goes on after a test that ends its process.
struct Walk {
  std::deque<Leg> legs;
  std::function<bool(const TestResult&)> take;  // false ends the walk
  Batch::Tap tap;
  std::function<void()> ended = [] {};
};

void walk_all(std::vector<Walk> walks, unsigned jobs);

}  // namespace mutation
