include(../lanes/Optimizations.cmake)

hip_cts_add_feature(KernelTest AREAS kernel
  SOURCES arguments.hip calls.cc indices.hip services.hip variables.hip
  LIBRARIES hip_cts_lanes)
hip_cts_add_debug_and_release(KernelTest call_kernels.hip)

# Device code that is linked from several files needs an executable of its own.
hip_cts_add_feature(SeparateCompilationTest AREAS kernel
  SOURCES separate/callee.hip separate/caller.hip separate/separate.cc)
target_compile_options(SeparateCompilationTest PRIVATE "$<$<COMPILE_LANGUAGE:HIP>:-fgpu-rdc>")
set_target_properties(SeparateCompilationTest PROPERTIES CUDA_SEPARABLE_COMPILATION ON)
if(HIP_PLATFORM STREQUAL "amd")
  target_link_options(SeparateCompilationTest PRIVATE -fgpu-rdc)
endif()
