// Kernels that compute -x, wrongly at one input if asked to.
#pragma once

#include <cstdint>
#include <sweep/job.hh>

namespace hip_test::sweep {

struct Fault {
  bool present = false;
  std::uint64_t input = 0;  // its bits
  double result = 0;
  bool in_wider_too = false;
};

void plant(const Fault& fault);

Kernel faulty_screen();
Kernel faulty_evaluation();
// Leaves out the last input of each launch.
Kernel lazy_screen();

}  // namespace hip_test::sweep
