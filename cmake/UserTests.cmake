# HIP_CTS_ADD: each of a user's own files becomes an executable, user_<its name>.

set(user_targets "")
foreach(file IN LISTS HIP_CTS_ADD)
  cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" NORMALIZE)
  if(NOT EXISTS "${file}" OR IS_DIRECTORY "${file}")
    message(FATAL_ERROR "HIP_CTS_ADD names ${file}, which is not a file")
  endif()
  cmake_path(GET file STEM LAST_ONLY stem)
  string(MAKE_C_IDENTIFIER "user_${stem}" target)
  if(TARGET ${target})
    message(FATAL_ERROR "HIP_CTS_ADD has two files named like ${stem}: rename one")
  endif()
  add_executable(${target} "${file}")
  # Files written for hip-tests have kernels whatever their extension.
  set_source_files_properties("${file}" PROPERTIES LANGUAGE ${HIP_CTS_LANGUAGE})
  target_link_libraries(${target} PRIVATE hip_test_common hip_cts_rtc hip_cts_rand)
  set_target_properties(${target} PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${HIP_CTS_TESTS_DIR}/bin")
  list(APPEND user_targets ${target})
endforeach()
add_custom_target(user_tests DEPENDS ${user_targets})
add_dependencies(build_tests user_tests)

# The runner takes every executable that it finds, so none may outlive its source.
get_property(current GLOBAL PROPERTY HIP_CTS_FEATURES)
list(APPEND current ${user_targets})
file(GLOB executables "${PROJECT_BINARY_DIR}/${HIP_CTS_TESTS_DIR}/bin/*")
foreach(executable IN LISTS executables)
  cmake_path(GET executable FILENAME name)
  if(NOT name IN_LIST current)
    file(REMOVE "${executable}")
  endif()
endforeach()
