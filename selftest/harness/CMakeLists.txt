hip_cts_add_selftest(ConfigSelftest
  SOURCES config.cc judge.cc "${PROJECT_SOURCE_DIR}/hipTestMain/judge.cc"
  LIBRARIES hip_cts_config fmt::fmt)
target_include_directories(ConfigSelftest PRIVATE "${PROJECT_SOURCE_DIR}/hipTestMain")

hip_cts_add_selftest(HarnessSelftest GPU
  SOURCES executable.cc hip_tests_style.hip matchers.cc random.cc specimens.cc
  LIBRARIES hip_cts_rtc nlohmann_json::nlohmann_json)
target_compile_options(HarnessSelftest PRIVATE $<$<COMPILE_LANGUAGE:CXX>:-O0>)
