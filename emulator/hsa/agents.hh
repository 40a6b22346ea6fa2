// The CPU, the GPUs and their memory pools.
#pragma once

#include <array>
#include <atomic>
#include <deque>
#include <vector>

#include "api.hh"

namespace emulator::hsa {

// What the runtime must know of a GPU beyond its instruction set.
struct Model {
  std::string_view name;
  std::uint32_t chip_id;
  std::uint32_t compute_units;
  std::uint32_t simds_per_unit;
  std::array<std::uint8_t, 2> elf_machines;  // its own, and the generic one that it also runs
};

const Model& model();

inline constexpr std::uint32_t waves_per_unit = 32;
inline constexpr std::uint32_t max_block_size = 1024;
inline constexpr std::uint32_t group_memory_size = 64 << 10;
inline constexpr std::uint32_t max_queue_size = 1 << 17;
inline constexpr std::uint32_t copy_engines = 2;

// A set of agents: one bit each.
using AgentSet = std::uint32_t;
inline constexpr AgentSet every_agent = ~AgentSet{0};

struct Agent;

struct Pool {
  Agent* owner;
  hsa_amd_segment_t segment;
  std::uint32_t flags;
};

struct Agent {
  unsigned node = 0;  // 0 is the CPU
  unsigned serial = 0;
  std::uint64_t capacity = 0;
  std::atomic<std::uint64_t> allocated = 0;
  std::vector<Pool> pools;

  [[nodiscard]] bool is_gpu() const { return node != 0; }
  [[nodiscard]] AgentSet bit() const { return AgentSet{1} << node; }
  [[nodiscard]] hsa_agent_t handle() const { return {address_of(this)}; }

  // Counts `bytes` as allocated, unless they would not fit.
  bool charge(std::uint64_t bytes);
};

std::deque<Agent>& agents();

// These give null for a handle that is not one.
Agent* find_agent(hsa_agent_t handle);
const Pool* find_pool(hsa_amd_memory_pool_t handle);

}  // namespace emulator::hsa
