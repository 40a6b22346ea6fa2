#include "page.hh"

#include <algorithm>

namespace mutation {
namespace {

std::size_t count(const Family& family, Fate fate) {
  return std::ranges::count(family.mutants, fate, &Mutant::fate);
}

std::string shortfalls(const Family& family, Fate enough) {
  std::string table = "| Name | Fate | Why |\n|---|---|---|\n";
  for (const Mutant& mutant : family.mutants) {
    if (mutant.fate >= enough) continue;
    table += fmt::format("| `{}` | {} | {} |\n", mutant.name, name_of(mutant.fate),
                         mutant.excuse.empty() ? "not explained" : mutant.excuse);
  }
  return table;
}

std::string catches(const Family& family, bool described) {
  std::string table = described ? "| Name | Fate | Test | Fault |\n|---|---|---|---|\n"
                                : "| Name | Fate | Test |\n|---|---|---|\n";
  for (const Mutant& mutant : family.mutants) {
    table += fmt::format("| `{}` | {} | {} |", mutant.name, name_of(mutant.fate), mutant.test);
    table += described ? fmt::format(" {} |\n", mutant.description) : "\n";
  }
  return table;
}

}  // namespace

std::string score_of(const Family& family, Fate at_least) {
  const auto reached = std::ranges::count_if(
      family.mutants, [&](const Mutant& mutant) { return mutant.fate >= at_least; });
  const std::size_t all = family.mutants.size();
  return fmt::format("{} of {} ({:.1f}%)", reached, all, all == 0 ? 0 : 100.0 * reached / all);
}

std::string page_of(const Family& faults, const Family& functions, const Environment& environment) {
  using fmt::arg;
  const std::string form = config::read_file(fs::path(MUTATION_DATA) / "page.md.in");
  return fmt::format(
      fmt::runtime(form), arg("hip", environment.versions.at("hip")),
      arg("gpus", join(faults.gpus, " and ")), arg("function_gpu", functions.gpus.front()),
      arg("faults_caught", score_of(faults, Fate::caught)),
      arg("faults_crashed", count(faults, Fate::crashed)),
      arg("faults_hung", count(faults, Fate::hung)),
      arg("faults_survived", count(faults, Fate::survived)),
      arg("faults_unreached", count(faults, Fate::unreached)),
      arg("functions_called", score_of(functions, Fate::survived)),
      arg("functions_covered", score_of(functions, Fate::hung)),
      arg("functions_by_death", count(functions, Fate::hung) + count(functions, Fate::crashed)),
      arg("out_of_scope", join(out_of_scope(), "; ")),
      arg("fault_shortfalls", shortfalls(faults, Fate::caught)),
      arg("function_shortfalls", shortfalls(functions, Fate::hung)),
      arg("fault_catches", catches(faults, true)),
      arg("function_catches", catches(functions, false)));
}

Hints hints_in(const fs::path& page) {
  Hints hints;
  if (!fs::exists(page)) return hints;
  for (const auto& [number, text] : read_lines(page)) {
    const Strings cells = split(text, '|');
    if (!text.starts_with("| `") || cells.size() < 4 || trim(cells[2]) != "caught") continue;
    hints[split(cells[1], '`').at(1)] = trim(cells[3]);
  }
  return hints;
}

}  // namespace mutation
