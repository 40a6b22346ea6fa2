// Finds the fate of each mutant of a family.
#pragma once

#include "mutants.hh"

namespace mutation {

// The test that caught each mutant last time. It is tried first, which saves time and no more.
using Hints = std::map<std::string, std::string>;

// Runs the tests once as they are, to learn which reach each mutant, and then those under the
// mutant until one fails. Throws if a test fails with nothing planted.
void hunt(Family& family, const Suite& suite, const std::vector<TestCase>& tests,
          const Hints& hints, unsigned jobs);

const char* name_of(Fate fate);

}  // namespace mutation
