# The adapter over the libraries and the judge of distributions, which the benchmarks use too.
add_library(rng_support STATIC distribution.cc engines.cc generator.cc)
hip_cts_use_platform(rng_support)
target_link_libraries(rng_support PUBLIC hip_test_common hip_cts_rand hip_cts_boost_math)
target_include_directories(rng_support INTERFACE .)

set(sources capture.cc device_api.cc hiprand_kernels.hip host_distributions.cc host_errors.cc
    host_sequences.cc mtgp_parameters.cc reference.cc sobol.cc)
if(HIP_PLATFORM STREQUAL "amd")
  list(APPEND sources rocrand_kernels.hip)
endif()

hip_cts_add_feature(rng AREAS rng SOURCES ${sources} LIBRARIES rng_support hip_cts_random123)
