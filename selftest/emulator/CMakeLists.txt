# The runtime side of the emulated GPU. These tests say nothing about a real one.

list(JOIN HIP_CTS_EMULATED_GPUS "|" known)
if(NOT TARGET hip_cts_emulator OR NOT HIP_CTS_TARGETS MATCHES "(^|;)(${known})(;|$)")
  return()
endif()

hip_cts_add_selftest(EmulatorSelfTest GPU
  SOURCES direct.cc errors.cc execution.cc kernels.hip machines.cc memory.cc planted_faults.cc
          preloaded.hip runtime.cc settings.cc
  LIBRARIES hip_cts_emulator ${CMAKE_DL_LIBS})
target_include_directories(EmulatorSelfTest SYSTEM PRIVATE "${HIP_CTS_HSA_INCLUDE_DIR}")
set_source_files_properties(preloaded.hip PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS "-mllvm=-amdgpu-kernarg-preload-count=4")
