#include <algorithm>
#include <ctime>

#include "hipTestMain/config/exclusions.hh"
#include "hipTestMain/config/known_defects.hh"
#include "qualify/commands.hh"
#include "qualify/report/report.hh"
#include "qualify/results/directory.hh"
#include "qualify/run/journal.hh"
#include "qualify/run/progress.hh"
#include "qualify/run/scheduler.hh"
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
  settings.level = config::name_of(settings.level.empty() ? config::default_level()
                                                          : config::parse_level(settings.level));
  for (std::string& file : settings.known_defects) file = fs::absolute(file).lexically_normal();
  if (!settings.emulator.arch.empty() || (!settings.no_emulator && needs_emulator(suite))) {
    settings.emulator.arch = choose_arch(suite, settings.emulator.arch);
  }
  return settings;
}

Limits limits_of(const RunOptions& options, const Settings& settings, const Devices& devices) {
  constexpr double gib = 1 << 30;
  constexpr std::array<double, 3> timeout_by_level{600, 1800, 7200};
  Limits limits{options.jobs, static_cast<std::uint64_t>(options.memory_gib * gib),
                options.timeout_seconds};
  if (limits.jobs == 0) {
    limits.jobs = devices.private_to_each_process ? usable_cores() : devices.gpus.size();
  }
  if (limits.memory == 0) limits.memory = available_memory() / 4 * 3;
  if (limits.timeout_seconds == 0) {
    limits.timeout_seconds = timeout_by_level.at(std::size_t(config::parse_level(settings.level)));
  }
  return limits;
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
  Strings paths;
  for (const auto& [name, path] : inputs) paths.push_back(path);
  const Strings digests = checksums_of(paths);
  std::size_t next = 0;
  for (auto& [name, value] : inputs) value = digests.at(next++);
  return inputs;
}

class Run {
 public:
  Run(const Suite& suite, const RunOptions& options, const OutputDirectory& directory)
      : options_(options), directory_(directory) {
    results_.settings = with_defaults(options.settings, suite);
    const Settings& settings = results_.settings;
    defects_ =
        config::load_known_defects(suite.known_defects_directory(),
                                   {settings.known_defects.begin(), settings.known_defects.end()});
    tests_ = suite.select(settings.specs);
    devices_ = find_devices(suite, settings, tests_.front().executable);
    results_.environment = devices_.environment;
    results_.started = utc_now();
    results_.selected = tests_.size();
    results_.inputs = checksum_inputs(suite, settings, tests_);
    keep_shard();
    attempts_.resize(tests_.size());
  }

  void resume(const Results& earlier) {
    Strings obstacles = obstacles_to_joining(earlier, results_);
    if (earlier.settings.shard != results_.settings.shard ||
        earlier.settings.shards != results_.settings.shards) {
      obstacles.emplace_back("the shard differs");
    }
    if (!obstacles.empty()) {
      fail("cannot resume: {} holds another run\n{}", options_.out, indent(join(obstacles, "\n")));
    }
    results_.started = earlier.started;
    Journal::replay(directory_.journal(), [&](Attempt attempt) {
      results_.seconds += attempt.test.seconds;
      if (!fs::exists(directory_.path() / attempt.test.log)) attempt.test.log.clear();
      keep(std::move(attempt));
    });
  }

  // False if a signal stopped it.
  bool run_the_rest() {
    const Settings& settings = results_.settings;
    const Limits limits = limits_of(options_, settings, devices_);
    Journal journal(directory_.journal(), results_);
    std::optional<Progress> progress;
    Scheduler scheduler(devices_, settings, limits, directory_.work(),
                        [&](Attempt attempt, const std::string& output) {
                          finish(attempt.test, output);
                          journal.add(attempt);
                          progress->add(attempt.test);
                          keep(std::move(attempt));
                        });
    const std::size_t count = schedule(scheduler);
    say(fmt::format("Running {} on {}: level {}, seed {}, {}", count_of(count, "test"),
                    describe_device(results_.environment), settings.level, settings.seed,
                    count_of(limits.jobs, "job")));
    progress.emplace(count, settings.strict);
    return scheduler.run([&] {
      progress->refresh();
      journal.sync_if_due();
    });
  }

  Results conclude() && {
    results_.tests.reserve(tests_.size());
    for (std::size_t i = 0; i < tests_.size(); ++i) results_.tests.push_back(take_result(i));
    tests_ = {};
    results_.seconds += seconds_since(began_);
    results_.verdict = verdict_of(results_);
    return std::move(results_);
  }

 private:
  void keep_shard() {
    const Settings& settings = results_.settings;
    std::vector<TestCase> kept;
    kept.reserve(tests_.size() / settings.shards + 1);
    for (std::size_t i = settings.shard - 1; i < tests_.size(); i += settings.shards) {
      kept.push_back(std::move(tests_[i]));
    }
    tests_ = std::move(kept);
  }

  std::size_t schedule(Scheduler& scheduler) const {
    std::size_t count = 0;
    for (std::size_t i = 0; i < tests_.size(); ++i) {
      if (exclusions_.excludes(tests_[i].name())) continue;
      for (unsigned repetition = 0; repetition < results_.settings.repeat; ++repetition) {
        if (attempts_[i].contains(repetition)) continue;
        scheduler.add(tests_[i], repetition);
        ++count;
      }
    }
    return count;
  }

  // An executable judges its own failures, but cannot judge its own death.
  void finish(TestResult& test, const std::string& output) const {
    const bool died = has_died(test.status);
    if (died || test.status == Status::fail) {
      test.log = directory_.write_log(
          test.name, fmt::format("{}: {}\n{}\n\nOutput of the process:\n{}", name_of(test.status),
                                 test.name, test.message, output));
    }
    if (!died || test.failures.size() > 1) return;
    const Environment& environment = results_.environment;
    const config::Stack stack{environment.platform, environment.target, environment.versions};
    for (const config::KnownDefect& defect : defects_) {
      if (!defect.applies_to(test.name, stack) || !defect.explains(test.message)) continue;
      test.status = Status::known_defect;
      test.failures.clear();
      test.defects.push_back({defect.id, defect.reason, defect.link});
    }
  }

  void keep(Attempt attempt) {
    const auto test = std::ranges::lower_bound(tests_, attempt.test.name, {}, &TestCase::name);
    if (test == tests_.end() || test->name() != attempt.test.name) return;
    if (attempt.test.status == Status::missing) {
      test->blank = std::move(attempt.test);  // keeps the reason, and leaves it to be tried again
    } else {
      attempts_[test - tests_.begin()].insert_or_assign(attempt.repetition,
                                                        std::move(attempt.test));
    }
  }

  TestResult take_result(std::size_t index) {
    std::vector<TestResult> attempts;
    for (auto& [repetition, test] : attempts_[index]) attempts.push_back(std::move(test));
    attempts_[index].clear();
    if (attempts.size() >= results_.settings.repeat || Counts(attempts).unexpected(false) > 0) {
      return combine_attempts(std::move(attempts));
    }
    TestResult result = std::move(tests_[index].blank);
    if (exclusions_.excludes(result.name)) {
      result.status = Status::skip;
      result.excluded = true;
      result.message = "excluded by HIP_CATCH_EXCLUDE_FILE";
    } else if (result.message.empty()) {
      result.message = "the run stopped before this test had ended";
    }
    return result;
  }

  const RunOptions& options_;
  const OutputDirectory& directory_;
  Clock::time_point began_ = Clock::now();
  config::Exclusions exclusions_ = config::Exclusions::from_environment();
  std::vector<config::KnownDefect> defects_;
  Results results_;
  Devices devices_;
  std::vector<TestCase> tests_;
  std::vector<std::map<unsigned, TestResult>> attempts_;  // for each test, by repetition
};

}  // namespace

int run_command(const std::string& suite_prefix, RunOptions options) {
  std::signal(SIGXFSZ, [](int) {});  // a write past a quota is then an error that we can report
  const Suite suite(suite_prefix);
  const OutputDirectory directory(options.out);
  const auto earlier = options.resume ? Journal::read_header(directory.journal()) : std::nullopt;
  if (earlier && !options.settings_given) options.settings = earlier->settings;

  // Nothing of an earlier result is touched until we know that this run can start.
  Run run(suite, options, directory);
  if (earlier) {
    run.resume(*earlier);
    directory.clear_for_resuming();
  } else {
    directory.clear();
  }

  const std::string advice =
      fmt::format("hip-cts run --resume --out {} finishes the run", shell_quote(options.out));
  try {
    const bool finished = run.run_the_rest();
    const Results results = std::move(run).conclude();
    directory.publish(results);
    print_summary(results, options.out);
    if (!finished) fail("stopped by a signal");
    return exit_status_of(results);
  } catch (const std::runtime_error& error) {
    fail("{}\n{}", error.what(), advice);
  }
}

}  // namespace qualify
