hip_cts_add_feature(HalfTest AREAS half
  SOURCES half_tests.cc bfloat16_tests.cc fp8_tests.cc
          arithmetic.hip comparisons.hip conversions.hip elementary.hip elementary_models.cc
          expressions.hip soft_float.cc fp8.hip hip_bfloat16.hip
  LIBRARIES hip_cts_function_table hip_cts_mpfr)
set_source_files_properties(soft_float.cc PROPERTIES COMPILE_OPTIONS -ffp-contract=off)
