# What test executables and the runner both read. It needs no HIP.
add_library(hip_cts_config STATIC
  exclusions.cc known_defects.cc known_defects_toml.cc level.cc text.cc)
target_include_directories(hip_cts_config PUBLIC
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR};${PROJECT_SOURCE_DIR}/include>")
target_link_libraries(hip_cts_config PRIVATE
  fmt::fmt tomlplusplus::tomlplusplus $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
  $<BUILD_INTERFACE:hip_cts_warnings>)
target_compile_options(hip_cts_config PRIVATE -O1)
