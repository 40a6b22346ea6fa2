// One kernel for every device API. The file that includes it defines the spelling of the names:
// RAND(suffix), and RAND_DOUBLES(stem, width) for the calls that give several doubles.
#pragma once

#include <type_traits>

#include "device_api.hh"

namespace rng {
namespace {

template <class T, class Vector>
__device__ void put_pair(void* output, const Vector& values) {
  static_cast<T*>(output)[0] = values.x;
  static_cast<T*>(output)[1] = values.y;
}

template <class T, class Vector>
__device__ void put_quad(void* output, const Vector& values) {
  put_pair<T>(output, values);
  static_cast<T*>(output)[2] = values.z;
  static_cast<T*>(output)[3] = values.w;
}

template <class State>
__device__ void draw_one(State* state, const Draw& draw, void* out) {
  const auto mean = static_cast<float>(draw.mean);
  const auto deviation = static_cast<float>(draw.deviation);
  auto* word = static_cast<unsigned*>(out);
  auto* single = static_cast<float*>(out);
  auto* wide = static_cast<double*>(out);
  if (draw.histogram != nullptr) {
    *word = RAND(_discrete)(state, static_cast<Histogram>(draw.histogram));
  } else if (draw.law == Law::poisson) {
    *word = RAND(_poisson)(state, draw.mean);
  } else if (draw.size == 4) {
    if (draw.law == Law::bits) *word = RAND()(state);
    if (draw.law == Law::uniform) *single = RAND(_uniform)(state);
    if (draw.law == Law::normal) *single = RAND(_normal)(state);
    if (draw.law == Law::log_normal) *single = RAND(_log_normal)(state, mean, deviation);
  } else {
    if (draw.law == Law::bits) *static_cast<std::uint64_t*>(out) = RAND_64_BITS(state);
    if (draw.law == Law::uniform) *wide = RAND(_uniform_double)(state);
    if (draw.law == Law::normal) *wide = RAND(_normal_double)(state);
    if (draw.law == Law::log_normal) {
      *wide = RAND(_log_normal_double)(state, draw.mean, draw.deviation);
    }
  }
}

template <class State>
__device__ void draw_normal_pair(State* state, const Draw& draw, void* out) {
  if (draw.size == 4) {
    put_pair<float>(out, draw.law == Law::normal
                             ? RAND(_normal2)(state)
                             : RAND(_log_normal2)(state, draw.mean, draw.deviation));
  } else {
    put_pair<double>(out, draw.law == Law::normal
                              ? RAND_DOUBLES(_normal, 2)(state)
                              : RAND_DOUBLES(_log_normal, 2)(state, draw.mean, draw.deviation));
  }
}

template <class State>
__device__ void draw_philox_vector(State* state, const Draw& draw, void* out) {
  if (draw.histogram != nullptr) {
    put_quad<unsigned>(out, RAND(_discrete4)(state, static_cast<Histogram>(draw.histogram)));
  } else if (draw.law == Law::poisson) {
    put_quad<unsigned>(out, RAND(_poisson4)(state, draw.mean));
  } else if (draw.width == 2) {
    put_pair<double>(out, RAND_DOUBLES(_uniform, 2)(state));
  } else if (draw.size == 4) {
    if (draw.law == Law::uniform) put_quad<float>(out, RAND(_uniform4)(state));
    if (draw.law == Law::normal) put_quad<float>(out, RAND(_normal4)(state));
    if (draw.law == Law::log_normal) {
      put_quad<float>(out, RAND(_log_normal4)(state, draw.mean, draw.deviation));
    }
  } else {
    if (draw.law == Law::uniform) put_quad<double>(out, RAND_DOUBLES(_uniform, 4)(state));
    if (draw.law == Law::normal) put_quad<double>(out, RAND_DOUBLES(_normal, 4)(state));
    if (draw.law == Law::log_normal) {
      put_quad<double>(out, RAND_DOUBLES(_log_normal, 4)(state, draw.mean, draw.deviation));
    }
  }
}

template <unsigned width, class State>
__device__ void draw_bit_vector(State* state, void* out) {
  if constexpr (width == 2) {
    const auto values = RAND(2)(state);
    put_pair<decltype(values.x)>(out, values);
  } else if constexpr (width == 4) {
    const auto values = RAND(4)(state);
    put_quad<decltype(values.x)>(out, values);
  }
}

// How a state is made, and which of the skipahead functions it has.
enum class Setup { recurrence, without_subsequence_skip, without_skips, sobol, scrambled, shared };

template <Setup setup, class Word, class State>
__device__ void position(State* state, const Draw& draw, const Start& start) {
  if constexpr (setup == Setup::sobol) {
    RAND(_init)(static_cast<Word*>(draw.table), start.offset, state);
  } else if constexpr (setup == Setup::scrambled) {
    RAND(_init)(static_cast<Word*>(draw.table), draw.seed, start.offset, state);
  } else {
    RAND(_init)(seed_for(state, draw.seed), start.subsequence, start.offset, state);
  }
  for (std::uint64_t i = 0; i < start.lead; ++i) RAND()(state);
  if constexpr (setup != Setup::without_skips) skipahead(start.skip, state);
  if constexpr (setup == Setup::recurrence) skipahead_subsequence(start.skip_subsequences, state);
  if constexpr (setup == Setup::recurrence || setup == Setup::without_subsequence_skip) {
    skipahead_sequence(start.skip_sequences, state);
  }
}

template <class State, Setup setup, class Word, unsigned bit_width, bool normal_pairs, bool all>
__global__ void __launch_bounds__(256) draw_kernel(Draw draw, const Start* starts, void* output) {
  const std::size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
  std::conditional_t<setup == Setup::shared, char, State> own;
  State* state = static_cast<State*>(draw.table) + blockIdx.x;
  if constexpr (setup != Setup::shared) {
    state = &own;
    position<setup, Word>(state, draw, starts[thread]);
  } else {
    static_cast<void>(own);
  }

  for (unsigned i = 0; i < draw.count; i += draw.width) {
    void* out = static_cast<char*>(output) + (thread * draw.count + i) * draw.size;
    if (draw.width == 1) {
      draw_one(state, draw, out);
    } else if (draw.law == Law::bits) {
      draw_bit_vector<bit_width>(state, out);
    } else if (draw.width == 2 && draw.law != Law::uniform) {
      if constexpr (normal_pairs) draw_normal_pair(state, draw, out);
    } else {
      if constexpr (all) draw_philox_vector(state, draw, out);
    }
  }
}

template <class State, Setup setup, unsigned bit_width = 1, bool all = false>
DeviceEngine pseudo() {
  constexpr bool pairs = setup != Setup::shared || mtgp_has_pairs;
  return {draw_kernel<State, setup, unsigned, bit_width, pairs, all>, {bit_width, pairs, all}};
}

template <class State, Setup setup, class Word>
DeviceEngine quasi() {
  return {draw_kernel<State, setup, Word, 1, false, false>, {}};
}

}  // namespace
}  // namespace rng
