// The operands of the complex functions.
#pragma once

#include <vector>

#include "functions.hh"

namespace hip_test::complex {

struct Format {
  int precision;
  int max_exponent;
  double least;
  double greatest;

  [[nodiscard]] double rounded(double value) const;
};

const Format& format_of(const Function& function);

// Every combination of special parts, then a seeded sample: of moderate size, of any size, and
// with parts that cancel.
std::vector<Operands> inputs_for(const Function& function, int arity);

}  // namespace hip_test::complex
