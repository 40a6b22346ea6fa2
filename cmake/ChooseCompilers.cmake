# Runs before project(): picks the platform, and the compiler of the stack under test.

set(default_platform amd)
if(DEFINED ENV{HIP_PLATFORM})
  set(default_platform "$ENV{HIP_PLATFORM}")
endif()
set(HIP_PLATFORM "${default_platform}" CACHE STRING "amd or nvidia")
set(ROCM_PATH "$ENV{ROCM_PATH}" CACHE PATH "The prefix of the ROCm under test")
set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type")

string(TOLOWER "${HIP_PLATFORM}" HIP_PLATFORM)
if(NOT HIP_PLATFORM MATCHES "^(amd|nvidia)$")
  message(FATAL_ERROR "HIP_PLATFORM is '${HIP_PLATFORM}'; it must be amd or nvidia")
endif()

if(HIP_PLATFORM STREQUAL "amd")
  find_program(HIP_CTS_HIPCONFIG hipconfig HINTS "${ROCM_PATH}/bin")
  if(HIP_CTS_HIPCONFIG)
    execute_process(COMMAND "${HIP_CTS_HIPCONFIG}" --hipclangpath
                    OUTPUT_VARIABLE clang_directory OUTPUT_STRIP_TRAILING_WHITESPACE)
    if(NOT ROCM_PATH)
      execute_process(COMMAND "${HIP_CTS_HIPCONFIG}" --rocmpath
                      OUTPUT_VARIABLE ROCM_PATH OUTPUT_STRIP_TRAILING_WHITESPACE)
    endif()
  endif()
  find_program(CMAKE_HIP_COMPILER clang++
               HINTS "${clang_directory}" "${ROCM_PATH}/llvm/bin" NO_DEFAULT_PATH)
  if(NOT CMAKE_HIP_COMPILER)
    message(FATAL_ERROR "Found no ROCm. Set ROCM_PATH, or let tools/run fetch a toolchain.")
  endif()
  if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
    set(CMAKE_CXX_COMPILER "${CMAKE_HIP_COMPILER}" CACHE FILEPATH "The C++ compiler")
  endif()
  list(APPEND CMAKE_PREFIX_PATH "${ROCM_PATH}")
endif()
