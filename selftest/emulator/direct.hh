// The emulator's HSA interface, without HIP in between. Errors throw, so children can use it too.
#pragma once

#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>

#include <cstddef>
#include <hip_test/handles.hh>
#include <span>
#include <vector>

namespace emulator_test::direct {

void must(hsa_status_t status);

// The CPU, then the GPUs.
const std::vector<hsa_agent_t>& agents();
inline hsa_agent_t cpu() { return agents().at(0); }
inline hsa_agent_t gpu(std::size_t index = 0) { return agents().at(index + 1); }
hsa_amd_memory_pool_t first_pool(hsa_agent_t agent);

class Bytes : public std::span<char> {
 public:
  Bytes(hsa_agent_t owner, std::size_t size, char fill);

 private:
  hip_test::Owned<void*, hsa_amd_memory_pool_free> allocation_;
};

// It starts at 1, and is done at 0.
class Signal {
 public:
  Signal();
  Signal(const Signal&) = delete;
  Signal& operator=(const Signal&) = delete;
  ~Signal();

  void set(hsa_signal_value_t value) const;
  void wait() const;
  // False if it is done within the time that nothing but a bug needs to get there.
  [[nodiscard]] bool stays_pending() const;

  hsa_signal_t handle{};
};

class Queue {
 public:
  explicit Queue(std::uint32_t size = 64);
  void wait_for_all(std::initializer_list<const Signal*> dependencies, const Signal& done);
  void wait_for_any(std::initializer_list<const Signal*> dependencies, const Signal& done);
  void wait_for_at_least(const Signal& dependency, hsa_signal_value_t value,
                         hsa_signal_value_t mask, const Signal& done);

 private:
  void submit(hsa_packet_type_t type, const void* packet);
  void submit_barrier(hsa_packet_type_t type, std::initializer_list<const Signal*> dependencies,
                      const Signal& done);

  hip_test::Owned<hsa_queue_t*, hsa_queue_destroy> queue_;
};

// One page of physical memory, mapped twice in a row.
class TwiceMapped {
 public:
  static constexpr std::size_t page = 4096;
  static constexpr std::size_t ints_a_page = page / sizeof(int);
  explicit TwiceMapped(hsa_access_permission_t gpu_access);
  TwiceMapped(const TwiceMapped&) = delete;
  TwiceMapped& operator=(const TwiceMapped&) = delete;
  ~TwiceMapped();

  [[nodiscard]] int* first() const { return static_cast<int*>(address_); }
  [[nodiscard]] int* second() const { return first() + ints_a_page; }

 private:
  void* address_ = nullptr;
};

}  // namespace emulator_test::direct
