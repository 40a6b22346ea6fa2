# find_package(hip-cts) gives hip-cts::hip_test_common, the harness with its main().
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(hip CONFIG)
find_dependency(Catch2 3.7.1)
find_dependency(fmt)
find_dependency(tomlplusplus)
find_dependency(reproc++)
include("${CMAKE_CURRENT_LIST_DIR}/hip-cts-targets.cmake")

# Executables that are installed here, below the prefix of hip-cts, join its suite.
set(HIP_CTS_TEST_DESTINATION share/hip/catch_tests/bin)
