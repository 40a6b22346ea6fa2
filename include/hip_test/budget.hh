// How long a stress test goes on: `while (budget.remains())`. --duration sets it, for each test.
#pragma once

namespace hip_test {

class TimeBudget {
 public:
  TimeBudget();

  // For a test with several parts.
  static TimeBudget share(double fraction);

  // True the first time, however short the duration, so that every test checks something.
  bool remains();

 private:
  double end_;
  bool asked_ = false;
};

// A steady clock's reading.
double seconds_now();

}  // namespace hip_test
