set(extensions failure_text.cc matchers.cc observer.cc reporter.cc scalar_matchers.cc selection.cc
               tally.cc)
list(TRANSFORM extensions PREPEND "${PROJECT_SOURCE_DIR}/catch/")
add_library(hip_test_common STATIC
  buffer.cc check.cc child.cc connected_child.cc current_test.cc device.cc environment.cc floats.cc
  handles.cc kernels.hip launch.cc main.cc options.cc random.cc record_file.cc refused_launches.cc
  routes.cc scopes.cc scoreboard.cc subject.cc supervisor.cc timing.cc value.cc workarounds.cc
  worker.cc ${extensions})
set_source_files_properties(kernels.hip PROPERTIES LANGUAGE ${HIP_CTS_LANGUAGE})

list(JOIN HIP_CTS_TARGETS " " targets)
set_source_files_properties(environment.cc PROPERTIES COMPILE_DEFINITIONS
  "HIP_CTS_TARGETS=\"${targets}\";HIP_CTS_RNG_VERSION=\"${HIP_CTS_RNG_VERSION}\"")

# For refused_launches.cc.
set(wrapped_amd __hipPopCallConfiguration hipLaunchKernel hipLaunchKernel_spt hipGetLastError
                hipPeekAtLastError hipExtGetLastError)
set(wrapped_nvidia __cudaPopCallConfiguration cudaLaunchKernel cudaLaunchKernel_ptsz
                   __cudaLaunchKernel __cudaLaunchKernel_ptsz cudaGetLastError cudaPeekAtLastError)
list(TRANSFORM wrapped_${HIP_PLATFORM} PREPEND "LINKER:--wrap=" OUTPUT_VARIABLE wrapped)
target_link_options(hip_test_common INTERFACE ${wrapped})

target_include_directories(hip_test_common PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_compile_features(hip_test_common INTERFACE cxx_std_20)
target_compile_options(hip_test_common PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O1>")
# These touch every value.
set_source_files_properties(floats.cc random.cc value.cc "${PROJECT_SOURCE_DIR}/catch/matchers.cc"
                            PROPERTIES COMPILE_OPTIONS -O2)
target_link_libraries(hip_test_common
  PUBLIC hip_cts_platform Catch2::Catch2 fmt::fmt Threads::Threads
  PRIVATE hip_cts_numbers hip_cts_protocol reproc++ "$<BUILD_INTERFACE:hip_cts_random123;hip_cts_warnings>")
hip_cts_use_unity_build(hip_test_common)
# A program may bring its own main, and needs the wrappers only if it is linked with them.
set_source_files_properties(kernels.hip main.cc refused_launches.cc PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
