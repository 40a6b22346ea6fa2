# The compiler lowers operators differently at each level of optimisation.
foreach(level O0 O3)
  add_library(integer_operators_${level} OBJECT operators.hip)
  hip_cts_use_platform(integer_operators_${level})
  target_link_libraries(integer_operators_${level} PRIVATE hip_cts_function_table)
  target_compile_definitions(integer_operators_${level} PRIVATE OPTIMISATION=${level})
  target_compile_options(integer_operators_${level} PRIVATE
    "$<$<COMPILE_LANGUAGE:HIP>:SHELL:-Xarch_device -${level}>"
    "$<$<COMPILE_LANGUAGE:CUDA>:-Xptxas=-${level};-Xcicc=-${level}>")
endforeach()

hip_cts_add_feature(IntegerTest AREAS integer
  SOURCES integer_tests.cc arithmetic_models.cc bit_models.cc conversions.hip intrinsics.hip
          uniform.hip vectors.hip vector_operators.hip
  LIBRARIES hip_cts_function_table integer_operators_O0 integer_operators_O3)
