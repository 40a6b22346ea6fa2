#include "direct.hh"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <stdexcept>
#include <string>

namespace emulator_test::direct {

void must(hsa_status_t status) {
  if (status != HSA_STATUS_SUCCESS && status != HSA_STATUS_INFO_BREAK) {
    throw std::runtime_error("an HSA call gave status " + std::to_string(status));
  }
}

const std::vector<hsa_agent_t>& agents() {
  static std::vector<hsa_agent_t> found;
  const auto add = [](hsa_agent_t agent, void*) {
    found.push_back(agent);
    return HSA_STATUS_SUCCESS;
  };
  if (found.empty()) {
    must(hsa_init());
    must(hsa_iterate_agents(add, nullptr));
  }
  return found;
}

hsa_amd_memory_pool_t first_pool(hsa_agent_t agent) {
  const auto keep = [](hsa_amd_memory_pool_t pool, void* out) {
    *static_cast<hsa_amd_memory_pool_t*>(out) = pool;
    return HSA_STATUS_INFO_BREAK;
  };
  hsa_amd_memory_pool_t pool{};
  must(hsa_amd_agent_iterate_memory_pools(agent, keep, &pool));
  return pool;
}

Bytes::Bytes(hsa_agent_t owner, std::size_t size, char fill) {
  must(hsa_amd_memory_pool_allocate(first_pool(owner), size, 0, allocation_.out()));
  span::operator=({static_cast<char*>(allocation_.get()), size});
  std::ranges::fill(*this, fill);
}

Signal::Signal() {
  agents();
  must(hsa_signal_create(1, 0, nullptr, &handle));
}

Signal::~Signal() { hsa_signal_destroy(handle); }

void Signal::set(hsa_signal_value_t value) const { hsa_signal_store_screlease(handle, value); }

void Signal::wait() const {
  hsa_signal_wait_scacquire(handle, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX, HSA_WAIT_STATE_BLOCKED);
}

bool Signal::stays_pending() const {
  constexpr std::uint64_t nanoseconds = 10'000'000;
  return hsa_signal_wait_scacquire(handle, HSA_SIGNAL_CONDITION_EQ, 0, nanoseconds,
                                   HSA_WAIT_STATE_BLOCKED) != 0;
}

Queue::Queue(std::uint32_t size) {
  must(hsa_queue_create(gpu(), size, HSA_QUEUE_TYPE_MULTI, nullptr, nullptr, 0, 0, queue_.out()));
}

void Queue::wait_for_all(std::initializer_list<const Signal*> dependencies, const Signal& done) {
  submit_barrier(HSA_PACKET_TYPE_BARRIER_AND, dependencies, done);
}

void Queue::wait_for_any(std::initializer_list<const Signal*> dependencies, const Signal& done) {
  submit_barrier(HSA_PACKET_TYPE_BARRIER_OR, dependencies, done);
}

void Queue::wait_for_at_least(const Signal& dependency, hsa_signal_value_t value,
                              hsa_signal_value_t mask, const Signal& done) {
  const hsa_amd_barrier_value_packet_t packet{
      .header = {.AmdFormat = HSA_AMD_PACKET_TYPE_BARRIER_VALUE},
      .signal = dependency.handle,
      .value = value,
      .mask = mask,
      .cond = HSA_SIGNAL_CONDITION_GTE,
      .completion_signal = done.handle};
  submit(HSA_PACKET_TYPE_VENDOR_SPECIFIC, &packet);
}

void Queue::submit_barrier(hsa_packet_type_t type,
                           std::initializer_list<const Signal*> dependencies, const Signal& done) {
  hsa_barrier_and_packet_t packet{.completion_signal = done.handle};
  std::ranges::transform(dependencies, packet.dep_signal, &Signal::handle);
  submit(type, &packet);
}

void Queue::submit(hsa_packet_type_t type, const void* packet) {
  constexpr std::size_t words = sizeof(hsa_barrier_and_packet_t) / sizeof(std::uint16_t);
  const hsa_queue_t* queue = queue_;
  const std::uint64_t index = hsa_queue_add_write_index_screlease(queue, 1);
  auto* slot = static_cast<std::uint16_t*>(queue->base_address) + index % queue->size * words;
  std::memcpy(slot + 1, static_cast<const std::uint16_t*>(packet) + 1, (words - 1) * sizeof *slot);
  std::atomic_ref<std::uint16_t>{* slot} = type | 1 << HSA_PACKET_HEADER_BARRIER;
  hsa_signal_store_screlease(queue->doorbell_signal, static_cast<hsa_signal_value_t>(index));
}

TwiceMapped::TwiceMapped(hsa_access_permission_t gpu_access) {
  hsa_amd_vmem_alloc_handle_t physical{};
  must(hsa_amd_vmem_handle_create(first_pool(gpu()), page, MEMORY_TYPE_NONE, 0, &physical));
  must(hsa_amd_vmem_address_reserve(&address_, 2 * page, 0, 0));
  for (int* address : {first(), second()}) must(hsa_amd_vmem_map(address, page, 0, physical, 0));
  must(hsa_amd_vmem_handle_release(physical));
  const hsa_amd_memory_access_desc_t access[] = {{gpu_access, gpu()},
                                                 {HSA_ACCESS_PERMISSION_RW, cpu()}};
  must(hsa_amd_vmem_set_access(address_, 2 * page, access, std::size(access)));
}

TwiceMapped::~TwiceMapped() {
  hsa_amd_vmem_unmap(address_, 2 * page);
  hsa_amd_vmem_address_free(address_, 2 * page);
}

}  // namespace emulator_test::direct
