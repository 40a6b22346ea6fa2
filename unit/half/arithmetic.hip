#include "operators.hh"
#include "tables.hh"
#include "types.hh"

namespace function_table {
namespace {

template <class T>
Table scalar_arithmetic() {
  return table_of(CALL(T(T, T), __hadd, real::add), CALL(T(T, T), __hsub, real::subtract),
                  CALL(T(T, T), __hmul, real::multiply), CALL(T(T, T), __hdiv, real::divide),
                  CALL(T(T), __hneg, real::negate), CALL(T(T), __habs, real::absolute),
                  DEVICE_CALL(T(T, T, T), __hfma, real::fused_multiply_add));
}

template <class T>
Table pair_arithmetic() {
  return table_of(CALL(T(T, T), __hadd2, real::add), CALL(T(T, T), __hsub2, real::subtract),
                  CALL(T(T, T), __hmul2, real::multiply), CALL(T(T, T), __h2div, real::divide),
                  CALL(T(T), __hneg2, real::negate), CALL(T(T), __habs2, real::absolute),
                  DEVICE_CALL(T(T, T, T), __hfma2, real::fused_multiply_add));
}

template <class T>
Table scalar_extremes() {
  return table_of(CALL(T(T, T), __hmax, real::max), CALL(T(T, T), __hmin, real::min));
}

}  // namespace

Table arithmetic(Kind kind) { return TABLE_OF_KIND(kind, scalar_arithmetic, pair_arithmetic); }

Table arithmetic_operators(Kind kind) {
  return TABLE_OF_KIND(kind, arithmetic_operators_of, arithmetic_operators_of);
}

// On the device only: AMD's call a device function.
Table saturating_arithmetic(Kind kind) {
  if (is_pair(kind)) {
    using T = __half2;
    return table_of(DEVICE_CALL(T(T, T), __hadd2_sat, real::add.saturating()),
                    DEVICE_CALL(T(T, T), __hsub2_sat, real::subtract.saturating()),
                    DEVICE_CALL(T(T, T), __hmul2_sat, real::multiply.saturating()),
                    DEVICE_CALL(T(T, T, T), __hfma2_sat, real::fused_multiply_add.saturating()));
  }
  using T = __half;
  return table_of(DEVICE_CALL(T(T, T), __hadd_sat, real::add.saturating()),
                  DEVICE_CALL(T(T, T), __hsub_sat, real::subtract.saturating()),
                  DEVICE_CALL(T(T, T), __hmul_sat, real::multiply.saturating()),
                  DEVICE_CALL(T(T, T, T), __hfma_sat, real::fused_multiply_add.saturating()));
}

Table extremes(Kind kind) {
  if (is_half(kind)) {
    return scalar_extremes<__half>() +
           table_of(CALL(__half(__half, __half), __hmax_nan, real::max_nan),
                    CALL(__half(__half, __half), __hmin_nan, real::min_nan));
  }
  if (!is_pair(kind)) return scalar_extremes<__hip_bfloat16>();
  using T = __hip_bfloat162;
  return table_of(CALL(T(T, T), __hmax2, real::max), CALL(T(T, T), __hmin2, real::min));
}

#define CONSTANT(T, macro, bits) \
  ROW(T(Nothing), #macro, constant_bits.with_constant(bits), (Nothing), macro)

Table constants([[maybe_unused]] Kind kind) {
#ifdef HIPRT_INF_FP16
  if (is_half(kind)) {
    return table_of(
        CONSTANT(__half, HIPRT_ZERO_FP16, 0), CONSTANT(__half, HIPRT_NEG_ZERO_FP16, 0x8000),
        CONSTANT(__half, HIPRT_MIN_DENORM_FP16, 1), CONSTANT(__half, HIPRT_ONE_FP16, 0x3c00),
        CONSTANT(__half, HIPRT_MAX_NORMAL_FP16, 0x7bff), CONSTANT(__half, HIPRT_INF_FP16, 0x7c00),
        CONSTANT(__half, HIPRT_NAN_FP16, 0x7fff));
  }
#endif
#ifdef HIPRT_INF_BF16
  if (!is_half(kind)) {
    return table_of(CONSTANT(__hip_bfloat16, HIPRT_ZERO_BF16, 0),
                    CONSTANT(__hip_bfloat16, HIPRT_NEG_ZERO_BF16, 0x8000),
                    CONSTANT(__hip_bfloat16, HIPRT_MIN_DENORM_BF16, 1),
                    CONSTANT(__hip_bfloat16, HIPRT_ONE_BF16, 0x3f80),
                    CONSTANT(__hip_bfloat16, HIPRT_MAX_NORMAL_BF16, 0x7f7f),
                    CONSTANT(__hip_bfloat16, HIPRT_INF_BF16, 0x7f80),
                    CONSTANT(__hip_bfloat16, HIPRT_NAN_BF16, 0x7fff));
  }
#endif
  return {};
}

}  // namespace function_table
