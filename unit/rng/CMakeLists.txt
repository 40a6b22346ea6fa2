set(sources capture.cc device_api.cc distribution.cc engines.cc generator.cc hiprand_kernels.hip
    host_distributions.cc host_errors.cc host_sequences.cc mtgp_parameters.cc reference.cc sobol.cc)
if(HIP_PLATFORM STREQUAL "amd")
  list(APPEND sources rocrand_kernels.hip)
endif()

hip_cts_add_feature(rng AREAS rng SOURCES ${sources}
  LIBRARIES hip_cts_rand hip_cts_random123 hip_cts_boost_math)
