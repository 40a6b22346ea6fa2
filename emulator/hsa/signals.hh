// Signals. Whoever waits for one sleeps, even if asked to wait actively.
#pragma once

#include <hsa/amd_hsa_signal.h>

#include <atomic>

#include "api.hh"
#include "clock.hh"

namespace emulator::hsa {

struct Signal {
  amd_signal_t shared{};  // HIP and kernels read this directly
  std::uint64_t mailbox = 0;
  std::atomic<int> references = 1;
  // Its value's address was handed out, so it may change without notice.
  std::atomic<bool> exposed = false;

  static Signal* create(hsa_signal_value_t value);
  static Signal& from(hsa_signal_t handle) { return *at<Signal>(handle.handle); }
  void release();

  [[nodiscard]] std::atomic_ref<hsa_signal_value_t> value() {
    return std::atomic_ref(const_cast<hsa_signal_value_t&>(shared.value));
  }

  // When to look again at a signal that does not yet have the wanted value.
  [[nodiscard]] Time next_poll() const { return exposed ? now() + millisecond : never; }
};

bool holds(hsa_signal_value_t value, std::uint32_t condition, hsa_signal_value_t operand);

// Ends a packet or a copy that began at `start`. The handle may be null.
void signal_completion(hsa_signal_t handle, Time start);

// Wakes the threads and handlers whose conditions have come true.
void wake_signal_waiters();

// Waits for the handler that is running, and forgets the others.
void drop_signal_handlers();

}  // namespace emulator::hsa
