// Compiles a function for each vector extension of the host, and picks one at run time.
#pragma once

#include "isa/numbers.hh"

// Before a loop whose lanes are independent.
#define EACH_LANE _Pragma("omp simd")

namespace emulator::isa {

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
