hip_cts_add_feature(RuntimeStressTest AREAS stress
  SOURCES contention.cc growth.cc kernels.hip memory.cc)
