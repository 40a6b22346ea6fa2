hip_cts_add_shared_library(vector_add_library library.hip)
hip_cts_add_feature(VectorAddTest AREAS kernel
  SOURCES vector_add.hip
  LIBRARIES vector_add_library)
