include(../runtime_support/Since.cmake)

# Steps, their model and generated programs, which the stress tests use too.
add_library(graph_programs STATIC programs/arena.cc programs/calls.cc programs/kernels.hip
            programs/program.cc programs/runner.cc programs/source.cc programs/step.cc)
hip_cts_use_platform(graph_programs)
target_link_libraries(graph_programs PRIVATE hip_test_common)
target_include_directories(graph_programs INTERFACE programs)

hip_cts_add_feature(GraphTest AREAS graph
  SOURCES capture.cc capture_errors.cc events.cc executable.cc generated.cc graph_test.cc
          kernel_nodes.cc memory_nodes.cc operations.cc ordering.cc routes.cc topology.cc
          user_objects.cc
  LIBRARIES graph_programs runtime_support)
hip_cts_sources_since(GraphTest 6.3 amd.cc)
hip_cts_sources_since(GraphTest 6.4 batch_nodes.cc)
