// Time, in nanoseconds of the host's monotonic clock: also the unit of HSA's timestamps.
#pragma once

#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <mutex>

namespace emulator::hsa {

using Time = std::uint64_t;
using Lock = std::unique_lock<std::mutex>;

inline constexpr Time microsecond = 1000;
inline constexpr Time millisecond = 1000 * microsecond;
inline constexpr Time at_once = 0;
inline constexpr Time never = INT64_MAX;

inline Time now() {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

inline void wait_until(std::condition_variable& condition, Lock& lock, Time deadline) {
  if (deadline >= never) return condition.wait(lock);
  const std::chrono::steady_clock::time_point time{std::chrono::nanoseconds(deadline)};
  condition.wait_until(lock, time);
}

}  // namespace emulator::hsa
