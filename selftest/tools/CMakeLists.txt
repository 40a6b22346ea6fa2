# run.sh is no ctest test, since it configures this build again: tools/test runs it.
add_test(NAME FetchSelftest COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/fetch.sh" "${CMAKE_COMMAND}")
add_test(NAME ReproducerOutcomes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/reproducer_outcomes.sh")
set_tests_properties(FetchSelftest ReproducerOutcomes PROPERTIES LABELS selftest)

if(BUILD_UNIT_TESTS AND BUILD_STRESS_TESTS AND BUILD_PERF_TESTS)
  add_test(NAME DocumentedSelections
           COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/documented_selections.sh" $<TARGET_FILE:hip-cts>)
  set_tests_properties(DocumentedSelections PROPERTIES LABELS selftest)
endif()
