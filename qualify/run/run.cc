#include "run.hh"

#include <algorithm>
#include <ctime>

#include "attempts.hh"
#include "emulator.hh"
#include "journal.hh"
#include "progress.hh"
#include "qualify/results/must_pass.hh"
#include "qualify/support/checksums.hh"

namespace qualify {
namespace {

std::string utc_now() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%FT%TZ", std::gmtime(&now));
  return text.data();
}

Settings with_defaults(Settings settings, const Suite& suite) {
  settings.level = name_of(settings.level.empty() ? default_level() : parse_level(settings.level));
  for (std::string& file : settings.known_defects) file = fs::absolute(file).lexically_normal();
  settings.disruptive |= asks_for_disruptive(settings.specs);
  settings.command = environment_variable(command_variable);
  EmulatorSettings& emulator = settings.emulator;
  if (!emulator.arch.empty() || !emulator.machine.empty() ||
      (!settings.no_emulator && needs_emulator(suite))) {
    emulator.arch = choose_arch(suite, emulator.arch);
    emulator.machine = choose_machine(suite, emulator.machine);
  }
  return settings;
}

std::map<std::string, std::string> checksum_inputs(const Suite& suite, const Settings& settings,
                                                   const std::vector<TestCase>& tests) {
  std::map<std::string, std::string> inputs;  // paths at first, then their digests
  for (const TestCase& test : tests) {
    inputs.try_emplace("bin/" + test.executable.filename().string(), test.executable);
  }
  for (const fs::path& file : files_in(suite.known_defects_directory(), ".toml")) {
    inputs["known_defects/" + file.filename().string()] = file;
  }
  for (std::size_t i = 0; i < settings.known_defects.size(); ++i) {
    inputs[fmt::format("--known-defects {}", i + 1)] = settings.known_defects[i];
  }
  for (auto& [name, value] : inputs) value = checksum_of(value);
  return inputs;
}

// A misspelt entry would otherwise do nothing, and say nothing.
void warn_of_idle_entries(const Suite& suite, const Catalogue& defects) {
  if (std::ranges::none_of(defects, &KnownDefect::is_a_users)) return;
  // The must-pass list also names the tests that are not built now.
  Strings names;
  if (fs::exists(suite.must_pass_directory())) names = read_must_pass(suite.must_pass_directory());
  for (const TestCase& test : suite.list("")) names.push_back(test.name());
  const Catalogue ours = suite.known_defects({});
  for (const KnownDefect& defect : defects) {
    if (!defect.is_a_users) continue;
    const auto warn = [&](const std::string& what) {
      say(fmt::format("warning: {}: {} {}", defect.list.filename().string(), defect.id, what));
    };
    if (!defect.retired.empty() && std::ranges::none_of(ours, [&](const KnownDefect& one) {
          return lower_case(one.id) == lower_case(defect.id);
        })) {
      warn("is retired, but the catalogue has no such defect");
    }
    for (const std::string& pattern : defect.tests()) {
      const auto is_named = [&](const std::string& name) {
        return matches_wildcard(pattern, name);
      };
      if (std::ranges::none_of(names, is_named)) {
        warn(fmt::format("names '{}', which matches no test", pattern));
      }
    }
  }
}

}  // namespace

Run::Run(const Suite& suite, const RunOptions& options, const OutputDirectory& directory)
    : options_(options), directory_(directory) {
  constexpr double gib = 1 << 30;
  constexpr double longest_probe_seconds = 600;
  results_.settings = with_defaults(options.settings, suite);
  const Settings& settings = results_.settings;
  defects_ = suite.known_defects(settings.known_defects);
  tests_ = suite.select(settings.specs);

  const bool has_timeout = options.timeout_seconds > 0;
  devices_ = find_devices(suite, settings, tests_.front().executable,
                          has_timeout ? options.timeout_seconds : longest_probe_seconds);
  limits_ = {options.jobs > 0 ? options.jobs : default_jobs(devices_),
             options.memory_gib > 0 ? static_cast<std::uint64_t>(options.memory_gib * gib)
                                    : available_memory() / 4 * 3,
             has_timeout ? options.timeout_seconds : default_timeout(parse_level(settings.level))};
  exclusions_ = Exclusions::from_environment(devices_.environment.target);
  warn_of_idle_entries(suite, defects_);

  results_.environment = devices_.environment;
  results_.unseen = unseen_parts(defects_, devices_.environment);
  results_.started = utc_now();
  results_.selected = tests_.size();
  results_.inputs = checksum_inputs(suite, settings, tests_);
  keep_shard();
  attempts_.resize(tests_.size());
}

void Run::resume(const Results& earlier) {
  const Settings& settings = results_.settings;
  Strings obstacles = obstacles_to_joining(earlier, results_);
  if (earlier.settings.shard != settings.shard || earlier.settings.shards != settings.shards) {
    obstacles.emplace_back("the shard differs");
  }
  std::vector<Gpu>& gpus = results_.environment.gpus;
  if (settings.each_gpu &&
      !std::ranges::equal(gpus, earlier.environment.gpus, {}, &Gpu::uuid, &Gpu::uuid)) {
    obstacles.emplace_back("the GPUs differ");
  }
  if (!obstacles.empty()) {
    fail("cannot resume: {} holds another run\n{}", options_.out, indent(join(obstacles, "\n")));
  }
  // A GPU that was dead when the run began still counts against it.
  for (const Gpu& gpu : earlier.environment.gpus) {
    const auto same = std::ranges::find(gpus, gpu.id, &Gpu::id);
    if (gpu.faulty) (same == gpus.end() ? gpus.emplace_back() : *same) = gpu;
  }
  results_.started = earlier.started;
  say(fmt::format("Resuming the run that began at {}", earlier.started));
  Journal::replay(directory_.journal(), [&](Attempt attempt) {
    results_.seconds += attempt.test.seconds;
    if (!fs::exists(directory_.path() / attempt.test.log)) attempt.test.log.clear();
    keep(std::move(attempt));
  });
}

bool Run::run_the_rest() {
  const Settings& settings = results_.settings;
  Journal journal(directory_.journal(), results_);
  fs::remove(directory_.pending_run());
  std::optional<Progress> progress;
  Scheduler scheduler(devices_, settings, defects_, limits_, directory_.work(),
                      [&](Attempt attempt, const std::string& output) {
                        write_log(attempt.test, output);
                        journal.add(attempt);
                        progress->add(attempt.test);
                        keep(std::move(attempt));
                      });
  const std::size_t count = schedule(scheduler);
  say(fmt::format("Running {} on {}: level {}, seed {}, {}", count_of(count, "test"),
                  describe_device(results_.environment), settings.level, settings.seed,
                  count_of(limits_.jobs, "job")));
  progress.emplace(count, settings.strict);
  return scheduler.run([&] {
    progress->refresh();
    journal.sync_if_due();
  });
}

Results Run::conclude() && {
  results_.tests.reserve(tests_.size());
  for (std::size_t i = 0; i < tests_.size(); ++i) results_.tests.push_back(take_result(i));
  tests_ = {};
  // Only the tests can tell which compiler hipRTC has.
  for (const TestResult& test : results_.tests) {
    if (test.hiprtc_compiler.empty()) continue;
    add_unseen(results_, unseen_parts(defects_, stack_of(test, results_.environment)));
  }
  results_.seconds += seconds_since(began_);
  results_.verdict = verdict_of(results_);
  return std::move(results_);
}

void Run::keep_shard() {
  const Settings& settings = results_.settings;
  std::vector<TestCase> kept;
  kept.reserve(tests_.size() / settings.shards + 1);
  for (std::size_t i = settings.shard - 1; i < tests_.size(); i += settings.shards) {
    kept.push_back(std::move(tests_[i]));
  }
  tests_ = std::move(kept);
}

std::vector<Run::Slot> Run::slots_of(const TestCase& test) const {
  std::vector<Slot> slots;
  for (unsigned repetition = 0; repetition < results_.settings.repeat; ++repetition) {
    if (!results_.settings.each_gpu || Scheduler::spans_gpus(devices_, test)) {
      slots.emplace_back(repetition, std::nullopt);
      continue;
    }
    for (const unsigned gpu : devices_.usable) slots.emplace_back(repetition, gpu);
  }
  return slots;
}

std::size_t Run::schedule(Scheduler& scheduler) const {
  std::size_t count = 0;
  for (std::size_t i = 0; i < tests_.size(); ++i) {
    if (exclusions_.excludes(tests_[i].name())) continue;
    for (const Slot& slot : slots_of(tests_[i])) {
      if (attempts_[i].contains(slot)) continue;
      scheduler.add(tests_[i], slot.first, slot.second);
      ++count;
    }
  }
  return count;
}

void Run::write_log(TestResult& test, const std::string& output) const {
  const bool died = has_died(test.status) || std::ranges::any_of(test.findings, &Finding::fatal);
  if (!died && test.status != Status::fail) return;
  test.log = directory_.write_log(
      test.name, fmt::format("{}: {}\n{}\n\nOutput of the process:\n{}", name_of(test.status),
                             test.name, test.message, output));
}

void Run::keep(Attempt attempt) {
  const auto test = std::ranges::lower_bound(tests_, attempt.test.name, {}, &TestCase::name);
  if (test == tests_.end() || test->name() != attempt.test.name) return;
  if (attempt.test.status == Status::missing) {
    test->blank.message = attempt.test.message;  // it is left to be tried again
    return;
  }
  const Slot slot{attempt.repetition, results_.settings.each_gpu ? attempt.test.gpu : std::nullopt};
  attempts_[test - tests_.begin()].insert_or_assign(slot, std::move(attempt.test));
}

TestResult Run::take_result(std::size_t index) {
  const bool is_whole = std::ranges::all_of(
      slots_of(tests_[index]), [&](const Slot& slot) { return attempts_[index].contains(slot); });
  std::vector<TestResult> attempts;
  for (auto& [slot, test] : std::exchange(attempts_[index], {}))
    attempts.push_back(std::move(test));
  if (is_whole || Counts(attempts).unexpected(false) > 0) {
    return combine_attempts(std::move(attempts), results_.settings.each_gpu
                                                     ? results_.environment.gpus
                                                     : std::vector<Gpu>{});
  }
  TestResult result = std::move(tests_[index].blank);
  if (exclusions_.excludes(result.name)) {
    result.status = Status::skip;
    result.excluded = true;
    result.message = result.skip_reason = "excluded by HIP_CATCH_EXCLUDE_FILE";
  } else if (result.message.empty()) {
    result.message = "the run stopped before this test had ended";
  }
  return result;
}

}  // namespace qualify
