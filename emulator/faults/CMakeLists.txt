# The registry of planted faults, which the runtime and the interpreter share.

add_library(hip_cts_faults STATIC registry.cc)
target_include_directories(hip_cts_faults PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}/..")
target_link_libraries(hip_cts_faults PRIVATE hip_cts_warnings)
