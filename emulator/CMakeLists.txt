add_subdirectory(faults)
add_subdirectory(isa)
add_subdirectory(hsa)
