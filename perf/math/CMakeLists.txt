if(NOT TARGET hip_cts_sweep)
  add_subdirectory("${PROJECT_SOURCE_DIR}/unit/sweep" "${PROJECT_BINARY_DIR}/unit/sweep")
endif()
hip_cts_add_feature(MathPerf AREAS perf SOURCES kernels.hip sweep_speed.cc LIBRARIES hip_cts_sweep)
