# cmake --install, CPack and the CMake package.
