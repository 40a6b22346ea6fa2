// Results, as people and CI servers read them.
#pragma once

#include "qualify/results/results.hh"

namespace qualify {

// One sentence that begins with the verdict.
std::string headline(const Results& results);

// The unexpected results, the areas and the verdict, on standard output.
void print_summary(const Results& results, const std::string& directory);

std::string to_junit(const Results& results);
std::string to_html(const Results& results);

}  // namespace qualify
