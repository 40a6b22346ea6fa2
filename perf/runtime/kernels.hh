#pragma once

#include <hip_test/launch.hh>

namespace perf {

// Thread i of the grid adds 1 to counters[i % count], `times` times, atomically. Does not wait.
void count_up(const hip_test::Shape& shape, unsigned* counters, unsigned count, unsigned times);

}  // namespace perf
