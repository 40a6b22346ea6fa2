# It uses the unit tests' adapter and their check of a distribution.
if(TARGET rng_support)
  hip_cts_add_feature(RngPerfTest AREAS perf SOURCES throughput.cc LIBRARIES rng_support)
endif()
