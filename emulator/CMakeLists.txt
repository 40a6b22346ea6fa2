add_subdirectory(isa)
add_subdirectory(hsa)
