# The harness as a CMake package, and the archives. Each program installs itself where it is defined.

# For NVIDIA the harness links libraries that are built here and not installed.
if(HIP_PLATFORM STREQUAL "amd")
  include(CMakePackageConfigHelpers)
  set(package lib/cmake/hip-cts)
  install(TARGETS hip_test_common hip_cts_config hip_cts_platform EXPORT hip-cts DESTINATION lib)
  install(EXPORT hip-cts NAMESPACE hip-cts:: FILE hip-cts-targets.cmake DESTINATION ${package})
  install(DIRECTORY include/ DESTINATION include)
  write_basic_package_version_file(hip-cts-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES cmake/hip-cts-config.cmake "${PROJECT_BINARY_DIR}/hip-cts-config-version.cmake"
          DESTINATION ${package})
endif()

install(FILES README.md LICENSE DESTINATION share/doc/hip-cts)
install(DIRECTORY docs examples DESTINATION share/doc/hip-cts USE_SOURCE_PERMISSIONS)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The hip-cts project")
set(CPACK_PACKAGE_FILE_NAME "hip-cts-${PROJECT_VERSION}-${HIP_PLATFORM}")
set(CPACK_STRIP_FILES ON)
set(CPACK_PROJECT_CONFIG_FILE "${PROJECT_SOURCE_DIR}/cmake/PackageOptions.cmake")
include(CPack)
