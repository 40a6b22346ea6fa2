// The operands of the complex functions.
#pragma once

#include <numbers/format.hh>
#include <vector>

#include "functions.hh"

namespace hip_test::complex {

numbers::Format format_of(const Function& function);

// Every combination of special parts, a huge and a tiny number, then a seeded sample: of moderate
// size, of any size, and with parts that cancel.
std::vector<Operands> inputs_for(const Function& function, int arity);

}  // namespace hip_test::complex
