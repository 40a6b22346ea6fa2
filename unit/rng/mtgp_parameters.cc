// Alone in a file, since the table of parameter sets is large.
#include <hip_test/platform.hh>

#include "reference.hh"

#if HT_AMD
#include <rocrand/rocrand_mtgp32_11213.h>
#else
#include <curand_mtgp32_host.h>
#endif

namespace rng {
namespace {

std::shared_ptr<void> allocate(std::size_t bytes) {
  void* memory = nullptr;
  HIP_MUST(hipMalloc(&memory, bytes));
  return {memory, [](void* allocated) { static_cast<void>(hipFree(allocated)); }};
}

}  // namespace

MtgpParameters mtgp_parameters(std::size_t set) {
  const auto& p = mtgp32dc_params_fast_11213[set];
  return {static_cast<unsigned>(p.pos),
          static_cast<unsigned>(p.sh1),
          static_cast<unsigned>(p.sh2),
          p.mask,
          p.tbl,
          p.tmp_tbl};
}

std::shared_ptr<void> make_mtgp_states(std::uint64_t seed, int blocks) {
#if HT_AMD
  auto memory = allocate(blocks * sizeof(rocrand_state_mtgp32));
  auto* states = static_cast<rocrand_state_mtgp32*>(memory.get());
  must({rocrand_make_state_mtgp32(states, mtgp32dc_params_fast_11213, blocks, seed),
        "rocrand_make_state_mtgp32"});
#else
  auto memory = allocate(blocks * sizeof(curandStateMtgp32) + sizeof(mtgp32_kernel_params));
  auto* states = static_cast<curandStateMtgp32*>(memory.get());
  auto* constants = reinterpret_cast<mtgp32_kernel_params*>(states + blocks);
  must({curandMakeMTGP32Constants(mtgp32dc_params_fast_11213, constants),
        "curandMakeMTGP32Constants"});
  must({curandMakeMTGP32KernelState(states, mtgp32dc_params_fast_11213, constants, blocks, seed),
        "curandMakeMTGP32KernelState"});
#endif
  return memory;
}

}  // namespace rng
