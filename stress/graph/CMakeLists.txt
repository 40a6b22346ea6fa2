# It runs the generated programs of the unit tests.
if(TARGET graph_programs)
  hip_cts_add_feature(GraphStressTest AREAS stress SOURCES graphs.cc LIBRARIES graph_programs)
endif()
