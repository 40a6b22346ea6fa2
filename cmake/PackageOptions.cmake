# CPack reads this once for each kind of package.
if(CPACK_GENERATOR STREQUAL "DEB")
  # Not /usr, where share/hip/catch_tests may belong to AMD's hip-tests.
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/hip-cts)
  # The ROCm under test often comes from no package, and must not be chosen by this one.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "libmpfr6, libmpc3")
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
endif()
