add_subdirectory(config)
