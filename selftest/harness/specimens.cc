// Hidden tests that end in each way that a test can. executable.cc runs them.
#include <cstdlib>
#include <hip_test/test.hh>
#include <thread>

using namespace hip_test;

TEST_CASE("Specimen_passes", "[.specimen]") {
  observe("first input", std::to_string(Random()()));
  CHECK_THAT(on_host(std::vector{1, 2, 3}), Equals(std::vector{1, 2, 3}));
  HIP_CHECK(hipSetDevice(0));
}

TEST_CASE("Specimen_differs", "[.specimen]") {
  cite(docs::ieee754, "5.4.1");
  CHECK_THAT(on_host(std::vector{1, 5}), Equals(std::vector{1, 2}).about("sum"));
}

TEST_CASE("Specimen_comparesNothing", "[.specimen]") { HIP_MUST(hipSetDevice(0)); }

TEST_CASE("Specimen_skips", "[.specimen]") { skip("it has no such feature"); }

TEST_CASE("Specimen_wrongStatus", "[.specimen]") { HIP_CHECK(hipErrorPeerAccessAlreadyEnabled); }

TEST_CASE("Specimen_throws", "[.specimen]") { HIP_MUST(hipErrorInvalidValue); }

TEST_CASE("Specimen_failsOnThread", "[.specimen]") {
  std::thread([] { REQUIRE_THREAD(level() == Level::standard); }).join();
  HIP_CHECK_THREAD_FINALIZE();
}

TEST_CASE("Specimen_forgetsToFinalize", "[.specimen]") {
  HIP_CHECK(hipSetDevice(0));
  std::thread([] { HIP_CHECK_THREAD(hipErrorNotReady); }).join();
}

TEST_CASE("Specimen, with [odd] \"text\"", "[.specimen]") { HIP_CHECK(hipSetDevice(0)); }
