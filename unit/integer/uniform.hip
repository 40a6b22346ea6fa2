// Operands that the compiler knows to be the same in every lane, as kernel arguments and block
// indices are. An AMD GPU computes those on its scalar unit, whose instructions are a separate set.
#include <function_table/real_models.hh>
#include <function_table/rows.hh>

#include "models.hh"
#include "tables.hh"

#define UNIFORM(prototype, name, model, ...) \
  DEVICE_ROW(prototype, "uniform " name, model, (auto... x), lane_by_lane(__VA_ARGS__, x...))
#define UNIFORM_CALL(prototype, function, model) \
  UNIFORM(prototype, #function, model, [](auto... y) { return function(y...); })
#define UNIFORM_OPERATOR(prototype, op, model) \
  UNIFORM(prototype, "operator" #op, model, [](auto a, auto b) { return a op b; })

namespace function_table {
namespace {

using U32 = unsigned;
using S64 = long long;
using U64 = unsigned long long;

template <class T>
__device__ T of_lane(T value, int lane) {
#if HT_AMD
  if constexpr (sizeof(T) == 8) {
    const U64 high = of_lane(static_cast<U32>(value >> 32), lane);
    return static_cast<T>(high << 32 | of_lane(static_cast<U32>(value), lane));
  } else {
    return __builtin_amdgcn_readlane(value, lane);
  }
#else
  return __shfl_sync(__activemask(), value, lane);
#endif
}

// The whole warp computes each lane's result in turn.
template <class Function, class... Operands>
__device__ auto lane_by_lane(Function function, Operands... operands) {
  decltype(function(operands...)) own{};
#pragma unroll 1
  for (int lane = 0; lane < warpSize; ++lane) {
    const auto result = function(of_lane(operands, lane)...);
    if (lane == static_cast<int>(threadIdx.x) % warpSize) own = result;
  }
  return own;
}

template <class T>
Table operators_of() {
  return table_of(
      UNIFORM_OPERATOR(T(T, T), +, integer::add), UNIFORM_OPERATOR(T(T, T), -, integer::subtract),
      UNIFORM_OPERATOR(T(T, T), *, integer::multiply),
      UNIFORM_OPERATOR(T(T, T), /, integer::divide),
      UNIFORM_OPERATOR(T(T, T), %, integer::remainder),
      UNIFORM_OPERATOR(T(T, T), <<, integer::shift_left),
      UNIFORM_OPERATOR(T(T, T), >>, integer::shift_right),
      UNIFORM_OPERATOR(T(T, T), &, integer::bit_and), UNIFORM_OPERATOR(T(T, T), |, integer::bit_or),
      UNIFORM_OPERATOR(T(T, T), ^, integer::bit_xor),
      UNIFORM_OPERATOR(bool(T, T), <, real::compare(less)),
      UNIFORM_OPERATOR(bool(T, T), ==, integer::equality(equal)),
      UNIFORM_CALL(T(T, T), min, integer::min), UNIFORM_CALL(T(T, T), max, integer::max));
}

}  // namespace

Table uniform_operators() {
  return operators_of<int>() + operators_of<U32>() + operators_of<S64>() + operators_of<U64>();
}

Table uniform_intrinsics() {
  return table_of(UNIFORM_CALL(int(U32), __popc, integer::count_ones),
                  UNIFORM_CALL(int(U64), __popcll, integer::count_ones),
                  UNIFORM_CALL(int(int), __clz, integer::count_leading_zeros),
                  UNIFORM_CALL(int(S64), __clzll, integer::count_leading_zeros),
                  UNIFORM_CALL(int(int), __ffs, integer::find_first_one),
                  UNIFORM_CALL(int(S64), __ffsll, integer::find_first_one),
                  UNIFORM_CALL(U32(U32), __brev, integer::reverse),
                  UNIFORM_CALL(U64(U64), __brevll, integer::reverse),
                  UNIFORM_CALL(int(int, int), __mulhi, integer::multiply_high),
                  UNIFORM_CALL(U32(U32, U32), __umulhi, integer::multiply_high),
                  UNIFORM_CALL(S64(S64, S64), __mul64hi, integer::multiply_high),
                  UNIFORM_CALL(U64(U64, U64), __umul64hi, integer::multiply_high),
                  UNIFORM_CALL(int(int), abs, integer::absolute),
                  UNIFORM_CALL(S64(S64), llabs, integer::absolute));
}

}  // namespace function_table
