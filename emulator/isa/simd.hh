// Compiles a function for each vector extension of the host, and picks one at run time.
#pragma once

#ifdef __x86_64__
#include <emmintrin.h>
#endif

#include "isa/numbers.hh"

// Before a loop whose lanes are independent.
#define EACH_LANE _Pragma("omp simd")

namespace emulator::isa {

// The lanes that a loop takes at a time: one word of a mask.
inline constexpr unsigned batch = 32;

// One bit for each of a batch of flags, which are 0 or 1.
LANE_INLINE u32 mask_of(const u8* flags) {
#ifdef __x86_64__
  const auto half = [flags](unsigned i) -> u32 {
    const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(flags) + i);
    return _mm_movemask_epi8(_mm_cmpgt_epi8(bytes, __m128i{}));
  };
  return half(0) | half(1) << 16;
#else
  u32 mask = 0;
  for (unsigned i = 0; i < batch; ++i) mask |= u32{flags[i]} << i;
  return mask;
#endif
}

enum class HostVectors : u8 { baseline, avx2, avx512 };
HostVectors host_vectors();

template <auto Function, class Pointer = decltype(Function)>
struct Versions;

template <auto Function, class... Arguments>
struct Versions<Function, void (*)(Arguments...)> {
#ifdef __x86_64__
  [[gnu::target("avx2,fma,bmi,bmi2")]] static void avx2(Arguments... arguments) {
    Function(arguments...);
  }
  [[gnu::target("avx512f,avx512vl,avx512bw,avx512dq,avx512cd,fma,bmi,bmi2")]] static void avx512(
      Arguments... arguments) {
    Function(arguments...);
  }
#endif
};

// `Function` must be LANE_INLINE. `baseline` does the same on any host.
template <auto Function>
auto vectorised(decltype(Function) baseline = Function) {
#ifdef __x86_64__
  if (host_vectors() == HostVectors::avx512) return &Versions<Function>::avx512;
  if (host_vectors() == HostVectors::avx2) return &Versions<Function>::avx2;
#endif
  return baseline;
}

}  // namespace emulator::isa
