hip_cts_add_feature(MemoryModelTest AREAS memory_model
  SOURCES barriers.cc fences.cc litmus.cc kernels.hip
  LIBRARIES hip_cts_lanes)
