// The part of the report that sets each function's error against its bound.
#pragma once

#include "markup.hh"
#include "qualify/results/results.hh"

namespace qualify {

void add_accuracy(Markup& page, const Results& results);

}  // namespace qualify
