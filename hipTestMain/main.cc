// The main function of every test executable.
#include <fmt/core.h>

#include <catch2/catch_session.hpp>
#include <catch2/catch_test_case_info.hpp>
#include <catch2/interfaces/catch_interfaces_registry_hub.hpp>
#include <catch2/interfaces/catch_interfaces_testcase.hpp>
#include <catch2/internal/catch_test_case_registry_impl.hpp>
#include <cstdlib>
#include <filesystem>
#include <hip_test/platform.hh>
#include <stdexcept>
#include <thread>

#include "catch/failure_text.hh"
#include "catch/reporter.hh"
#include "child_main.hh"
#include "config/exclusions.hh"
#include "options.hh"
#include "records.hh"
#include "run.hh"

namespace hip_test {
namespace {

std::filesystem::path own_path() { return std::filesystem::read_symlink("/proc/self/exe"); }

// A file given to `tools/run --add` need have no tags, so it is selected as [#its_name].
void tag_users_tests() {
  if (!own_path().filename().string().starts_with("user_")) return;
  for (auto* test : Catch::getRegistryHub().getTestCaseRegistry().getAllInfos()) {
    test->addFilenameTag();
  }
}

std::vector<Catch::TestCaseHandle> selected_tests(Catch::Session& session) {
  const Catch::Config& config = session.config();
  for (const std::string& spec : config.testSpec().getInvalidSpecs()) {
    throw std::runtime_error(fmt::format("'{}' is not a test spec", spec));
  }
  return Catch::filterTests(Catch::getAllTestCasesSorted(config), config.testSpec(), config);
}

void list_tests(Catch::Session& session) {
  for (const Catch::TestCaseHandle& handle : selected_tests(session)) {
    const Catch::TestCaseInfo& test = handle.getTestCaseInfo();
    std::vector<std::string> tags;
    tags.reserve(test.tags.size());
    for (const Catch::Tag& tag : test.tags) tags.emplace_back(tag.original);
    records::test(test.name, tags, source_path(test.lineInfo.file), test.lineInfo.line);
  }
}

// Catch2 runs the tests of one batch in its own order, so a given order needs a batch a test.
std::vector<std::vector<std::string>> plan_batches(Catch::Session& session) {
  std::vector<std::vector<std::string>> batches;
  if (!options().tests.empty()) {
    for (std::string& name : records::read_test_names(options().tests)) {
      batches.push_back({std::move(name)});
    }
    return batches;
  }
  batches.emplace_back();
  for (const Catch::TestCaseHandle& handle : selected_tests(session)) {
    batches.back().push_back(handle.getTestCaseInfo().name);
  }
  if (batches.back().empty() && !session.config().zeroTestsCountAsSuccess()) {
    throw std::runtime_error("no test matches the selection; --list-tests shows them all");
  }
  return batches;
}

int run_tests(Catch::Session& session) {
  const auto batches = plan_batches(session);
  const auto exclusions = config::Exclusions::from_environment();
  auto defects = config::load_known_defects(
      own_path().parent_path().parent_path() / "config" / "known_defects",
      {options().known_defects.begin(), options().known_defects.end()});
  const Environment environment = discover_environment();
  records::environment(environment);

  Run run(environment, std::move(defects));
  observe_tests(run);
  Catch::ConfigData settings = session.configData();
  settings.shardCount = 1;  // the selection is one shard already
  settings.shardIndex = 0;
  choose_reporter(settings);
  for (const auto& batch : batches) {
    std::string spec;
    for (const std::string& test : batch) {
      if (exclusions.excludes(test)) {
        run.leave_out(test, "HIP_CATCH_EXCLUDE_FILE lists it");
      } else {
        spec += (spec.empty() ? "" : ",") + spec_for(test);
      }
    }
    if (spec.empty()) continue;
    const int before = run.count();
    settings.testsOrTags = {spec};
    session.useConfigData(settings);
    session.run();
    if (run.count() == before) throw std::runtime_error(fmt::format("could not run {}", spec));
  }
  print_line(run.summary());
  return run.exit_status();
}

// At exit ROCm 7.2 deletes its devices before it stops its callback thread, which crashes if it is
// still letting go of a stream. No call waits for that thread, so it is given the core for a while.
int after_callbacks(int status) {
  if (on_amd) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  return status;
}

int run_executable(int argc, const char* const* argv) {
  // Loading a kernel on first use waits for the device, which a closed Gate keeps busy.
  setenv("CUDA_MODULE_LOADING", "EAGER", /*overwrite=*/0);
  if (const auto status = run_as_child(argc, argv)) return after_callbacks(*status);

  Catch::Session session;
  if (!parse_options(session, argc, argv)) return config::exit_could_not_run;
  tag_users_tests();
  const Catch::ConfigData& asked = session.configData();
  if (asked.showHelp || asked.libIdentify || asked.listTests || asked.listTags ||
      asked.listReporters || asked.listListeners) {
    return session.run();
  }
  if (options().list) {
    list_tests(session);
  } else if (options().environment) {
    records::environment(discover_environment());
  } else {
    return after_callbacks(run_tests(session));
  }
  return config::exit_expected;
}

}  // namespace
}  // namespace hip_test

int main(int argc, char** argv) {
  try {
    return hip_test::run_executable(argc, argv);
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", std::filesystem::path(argv[0]).filename().string(),
               error.what());
    try {
      hip_test::records::error(error.what());
    } catch (const std::exception& unwritten) {
      fmt::print(stderr, "{}\n", unwritten.what());
    }
    return hip_test::config::exit_could_not_run;
  }
}
