#include "campaign.hh"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <hip_test/device.hh>
#include <hip_test/record.hh>
#include <map>
#include <mutex>
#include <protocol/support/process.hh>

#include "disassembly.hh"
#include "source.hh"

namespace hip_test::kernels {
namespace {

constexpr std::size_t batch_size = 25;
constexpr std::size_t reduced_together = 4;
constexpr std::size_t most_instructions_shown = 80;
constexpr std::size_t most_log_bytes = 1500;

std::size_t groups_of(std::size_t size, std::size_t count) { return (count + size - 1) / size; }

std::string flags_for(Optimisation level) {
  if (platform_dialect() == Dialect::clang)
    return fmt::format("-{} -ffp-contract=off", name_of(level));
  return level == Optimisation::O3   ? "--fmad=false"
         : level == Optimisation::O1 ? "--fmad=false -G --dopt=on"
                                     : "--fmad=false -G";
}

}  // namespace

std::string describe(const Trial& failing) {
  const Outcome& outcome = failing.outcome;
  const Mismatch& failure = *outcome.failure;
  if (!outcome.wrong_words.empty()) {
    const std::size_t word = outcome.wrong_words.front();
    return fmt::format("thread {} has out[{}] = {:#x}, and {:#x} is right ({} wrong in {} threads)",
                       word / output_words, word % output_words, outcome.outputs[word],
                       failing.input.answer.outputs[word], failure.count,
                       failing.input.answer.judged.size());
  }
  const std::string what = failure.kind == FindingKind::hang ? "hung"
                           : failure.kind == FindingKind::does_not_build
                               ? "refused it"
                               : "crashed: " + failure.got;
  return fmt::format("the {} {}\n{}", failure.traits.at("in"), what,
                     outcome.log.substr(0, most_log_bytes));
}

std::vector<Optimisation> usable_optimisations() {
  std::vector levels{Optimisation::O3, Optimisation::O1};
  if (has(Capability::hostcall)) levels.push_back(Optimisation::O0);
  return levels;
}

std::vector<ReducedCase> run_reduced_cases(Optimisation level) {
  const Words inputs = make_inputs(0);
  std::vector<ReducedCase> reduced;
  std::vector<Case> cases;
  for (const Miscompile& miscompile : known_miscompiles()) {
    if (miscompile.needs_clang && platform_dialect() != Dialect::clang) continue;
    const Program program = miscompile.reduced();
    cases.push_back({program, inputs, interpret(program, inputs).value()});
    reduced.push_back({&miscompile});
  }
  const std::vector<Outcome> outcomes = run_batch(cases, {level}).outcomes;
  for (std::size_t i = 0; i < cases.size(); ++i)
    reduced[i].trial = {std::move(cases[i]), outcomes[i]};
  return reduced;
}

Compiler sidestepping_compiler(Optimisation level) {
  Compiler compiler{level};
  for (const auto& [miscompile, trial] : run_reduced_cases(level)) {
    if (trial.outcome.failure) compiler.sidestepped.push_back(miscompile);
  }
  return compiler;
}

Campaign::Campaign(Compiler compiler, std::size_t most_reductions)
    : compiler_(std::move(compiler)),
      reductions_left_(most_reductions),
      tally_(Subject::of("generated kernel")) {}

std::size_t Campaign::programs_at_once() { return batch_size * protocol::usable_cores(); }

void Campaign::run(std::uint64_t first, std::size_t count) {
  std::mutex mutex;
  std::map<std::uint64_t, Trial> by_number;
  jobs_in_parallel(groups_of(batch_size, count), [&](std::size_t batch) {
    const std::uint64_t start = first + batch * batch_size;
    std::vector<Case> cases;
    while (cases.size() < std::min(batch_size, count - batch * batch_size)) {
      cases.push_back(generate(start + cases.size(), platform_dialect()));
    }
    BatchResult result = run_batch(cases, compiler_);

    const std::scoped_lock lock(mutex);
    for (const std::string& code : result.code_objects)
      opcodes_.merge(opcodes_of(disassemble(code)));
    for (std::size_t i = 0; i < cases.size(); ++i) {
      if (result.outcomes[i].failure) {
        by_number[start + i] = {std::move(cases[i]), std::move(result.outcomes[i])};
      } else {
        tally_.add(cases[i].answer.judged_words(), 0);
      }
    }
  });
  programs_ += count;

  std::vector<Trial> failures;
  failures.reserve(by_number.size());
  for (auto& [number, failing] : by_number) failures.push_back(std::move(failing));
  const std::span chosen = std::span(failures).first(std::min(failures.size(), reductions_left_));
  reductions_left_ -= chosen.size();
  jobs_in_parallel(groups_of(reduced_together, chosen.size()), [&](std::size_t group) {
    const std::span rest = chosen.subspan(group * reduced_together);
    reduce(rest.first(std::min(rest.size(), reduced_together)), compiler_);
  });
  for (std::size_t i = 0; const auto& [number, moved] : by_number) {
    report(number, failures[i],
           i < chosen.size() && failures[i].outcome.failure->kind != FindingKind::hang);
    ++i;
  }
}

void Campaign::record() const {
  const std::string level = name_of(compiler_.level);
  observe("programs at -" + level, std::to_string(programs_));
  if (opcodes_.empty()) return;
  observe("opcodes at -" + level, fmt::format("{}: {}", opcodes_.size(), fmt::join(opcodes_, " ")));
}

// A known defect is recognised by the operations and the instructions of a reduced case. A whole
// program has nearly all of both, so its finding names none.
void Campaign::report(std::uint64_t number, const Trial& failing, bool is_reduced) const {
  const auto& [as_generated, inputs, answer] = failing.input;
  const Program program = sidestep(as_generated, compiler_.sidestepped);
  Subject subject =
      Subject::of("generated kernel").with("opt", name_of(compiler_.level), " at -{}");
  std::string text = fmt::format("{}, program {}: {}\n", subject.text(), number, describe(failing));
  if (!is_reduced) {
    text +=
        "It is not reduced.\n" +
        with_definitions(kernel_source(program, "kernel", platform_dialect()), platform_dialect());
    return report_finding(subject.with("reduced", "no", ""), *failing.outcome.failure, text);
  }
  const std::vector<std::string> instructions =
      disassemble(run_batch({&failing.input, 1}, compiler_).code_objects.at(0));
  text +=
      stand_alone_source(program, inputs, answer, platform_dialect(), flags_for(compiler_.level));
  if (!instructions.empty() && instructions.size() <= most_instructions_shown) {
    text += fmt::format("\n/* hipRTC made:\n  {}\n*/\n", fmt::join(instructions, "\n  "));
  }
  subject = subject.with("operations", operations_in(program), "")
                .with("instructions", fmt::to_string(fmt::join(opcodes_of(instructions), " ")), "");
  Mismatch mismatch = *failing.outcome.failure;
  if (const std::vector<std::size_t>& wrong = failing.outcome.wrong_words; wrong.size() == 1) {
    mismatch.expected = fmt::format("{:#x}", answer.outputs[wrong[0]]);
    mismatch.got = fmt::format("{:#x}", failing.outcome.outputs[wrong[0]]);
  }
  report_finding(subject, mismatch, text);
}

}  // namespace hip_test::kernels
