# The runtime side of the emulated GPU. These tests say nothing about a real one.

if(NOT TARGET hip_cts_emulator OR NOT HIP_CTS_TARGETS MATCHES "(^|;)(gfx90a|gfx1100)(;|$)")
  return()
endif()

hip_cts_add_selftest(EmulatorSelfTest GPU
  SOURCES direct.cc errors.cc execution.cc kernels.hip memory.cc planted_faults.cc runtime.cc
          settings.cc
  LIBRARIES hip_cts_emulator)
target_include_directories(EmulatorSelfTest SYSTEM PRIVATE "${HIP_CTS_HSA_INCLUDE_DIR}")
