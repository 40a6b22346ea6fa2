// Random programs over several streams, against a sequential model.
#include "graph_test.hh"
#include "runner.hh"

using namespace hip_test;
using namespace graphs;

namespace {

void check_programs(Route route) {
  cite_function("hipStreamWaitEvent");
  if (route != Route::direct) cite_function("hipGraphLaunch");
  Runner runner;
  const int programs = by_level(40, 150, 400);
  for (int i = 0; i < programs && runner.can_go_on(); ++i) {
    Random random("program", i);
    runner.check_random_program(route, 2 + random.below(40), random);
  }
}

}  // namespace

TEST_CASE("Unit_generatedPrograms_Direct", "[graph]") { check_programs(Route::direct); }
TEST_CASE("Unit_generatedPrograms_Captured", "[graph]") { check_programs(Route::captured); }
TEST_CASE("Unit_generatedPrograms_Updated", "[graph]") { check_programs(Route::updated); }
TEST_CASE("Unit_generatedPrograms_Built", "[graph]") { check_programs(Route::built); }
