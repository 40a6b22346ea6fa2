add_subdirectory(config)

set(extensions failure_text.cc matchers.cc observer.cc reporter.cc tally.cc)
list(TRANSFORM extensions PREPEND "${PROJECT_SOURCE_DIR}/catch/")
add_library(hip_test_common STATIC
  buffer.cc check.cc child.cc current_test.cc device.cc environment.cc floats.cc handles.cc judge.cc
  kernels.hip launch.cc main.cc options.cc random.cc records.cc run.cc timing.cc value.cc
  ${extensions})
set_source_files_properties(kernels.hip PROPERTIES LANGUAGE ${HIP_CTS_LANGUAGE})
set_source_files_properties(records.cc PROPERTIES COMPILE_OPTIONS -O0)

list(JOIN HIP_CTS_TARGETS " " targets)
set_source_files_properties(environment.cc PROPERTIES COMPILE_DEFINITIONS
  "HIP_CTS_TARGETS=\"${targets}\";HIP_CTS_RNG_VERSION=\"${HIP_CTS_RNG_VERSION}\"")

target_include_directories(hip_test_common PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" "$<INSTALL_INTERFACE:include>")
target_compile_features(hip_test_common INTERFACE cxx_std_20)
target_compile_options(hip_test_common PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-O2>")
target_link_libraries(hip_test_common
  PUBLIC hip_cts_platform Catch2::Catch2 fmt::fmt Threads::Threads
  PRIVATE hip_cts_config reproc++
          "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json;hip_cts_random123;hip_cts_warnings>")
