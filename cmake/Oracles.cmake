# The libraries that expected values come from. None of them has a CMake package everywhere.

find_path(HIP_CTS_MPC_INCLUDE mpc.h REQUIRED)
find_path(HIP_CTS_GMP_INCLUDE gmp.h REQUIRED)
add_library(hip_cts_mpfr INTERFACE)
target_include_directories(hip_cts_mpfr SYSTEM INTERFACE
                           "${HIP_CTS_MPC_INCLUDE}" "${HIP_CTS_GMP_INCLUDE}")
foreach(library mpc mpfr gmp)
  find_library(HIP_CTS_LIBRARY_${library} ${library} REQUIRED)
  target_link_libraries(hip_cts_mpfr INTERFACE "${HIP_CTS_LIBRARY_${library}}")
endforeach()

find_path(HIP_CTS_RANDOM123_INCLUDE Random123/philox.h REQUIRED)
add_library(hip_cts_random123 INTERFACE)
target_include_directories(hip_cts_random123 SYSTEM INTERFACE "${HIP_CTS_RANDOM123_INCLUDE}")

find_path(HIP_CTS_BOOST_MATH_INCLUDE boost/math/distributions.hpp REQUIRED)
add_library(hip_cts_boost_math INTERFACE)
target_include_directories(hip_cts_boost_math SYSTEM INTERFACE "${HIP_CTS_BOOST_MATH_INCLUDE}")
target_compile_definitions(hip_cts_boost_math INTERFACE BOOST_MATH_STANDALONE)
