if(TARGET hip_cts_isa)
  hip_cts_add_selftest(IsaSelftest SOURCES bench.cc lanes.cc scalar.cc vector.cc LIBRARIES hip_cts_isa)
endif()
