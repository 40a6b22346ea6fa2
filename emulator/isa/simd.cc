#include "isa/simd.hh"

namespace emulator::isa {

HostVectors host_vectors() {
#ifdef __x86_64__
  __builtin_cpu_init();  // this may run before other constructors
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") ||
      !__builtin_cpu_supports("bmi2")) {
    return HostVectors::baseline;
  }
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512cd");
  return avx512 ? HostVectors::avx512 : HostVectors::avx2;
#else
  return HostVectors::baseline;
#endif
}

}  // namespace emulator::isa
