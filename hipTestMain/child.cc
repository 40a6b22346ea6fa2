#include <fmt/core.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <hip_test/child.hh>
#include <hip_test/tally.hh>
#include <reproc++/drain.hpp>
#include <reproc++/reproc.hpp>
#include <stdexcept>
#include <vector>

#include "child_main.hh"
#include "config/level.hh"
#include "current_test.hh"
#include "options.hh"

namespace hip_test {
namespace {

constexpr std::string_view child_option = "--cts-child";
enum Argument {
  program,
  option,
  child_name,
  child_argument,
  test_name,
  level_name,
  seed_number,
  count
};

auto& children() {
  static std::map<std::string, void (*)(const std::string&), std::less<>> registered;
  return registered;
}

void lower_limit(decltype(RLIMIT_CORE) resource, rlim_t most) {
  rlimit limit{};
  getrlimit(resource, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, most);
  setrlimit(resource, &limit);
}

}  // namespace

bool detail::register_child(const char* name, void (*body)(const std::string&)) {
  if (children().emplace(name, body).second) return true;
  fmt::print(stderr, "two children of this executable are named {}\n", name);
  std::abort();
}

ChildResult run_child(std::string_view name, const ChildOptions& settings) {
  if (!children().contains(name)) {
    throw std::invalid_argument(fmt::format("there is no HIP_TEST_CHILD({})", name));
  }
  const std::vector<std::string> command{std::filesystem::read_symlink("/proc/self/exe"),
                                         std::string(child_option),
                                         std::string(name),
                                         settings.argument,
                                         current_test(),
                                         std::string(config::name_of(level())),
                                         std::to_string(options().seed)};
  // reproc closes every descriptor up to the limit, which in a container can be a billion.
  lower_limit(RLIMIT_NOFILE, 4096);
  // reproc appends, and of two variables with one name the first counts: so merge them here.
  std::map<std::string, std::string> variables = settings.environment;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }

  reproc::options start;
  start.env.behavior = reproc::env::empty;
  start.env.extra = variables;
  start.redirect.in.type = reproc::redirect::discard;
  start.redirect.err.type = reproc::redirect::pipe;
  start.deadline = std::chrono::seconds(settings.timeout_seconds);
  start.stop = {{reproc::stop::wait, reproc::deadline}, {reproc::stop::kill, reproc::infinite}, {}};
  reproc::process process;
  if (const std::error_code error = process.start(command, start)) {
    throw std::system_error(error, fmt::format("could not start the child {}", name));
  }

  ChildResult result;
  result.timed_out = reproc::drain(process, reproc::sink::string(result.out),
                                   reproc::sink::string(result.err)) == std::errc::timed_out;
  result.status = process.stop(start.stop).first;
  return result;
}

void check_child(std::string_view name, const std::string& subject, const ChildOptions& settings) {
  const ChildResult child = run_child(name, settings);
  Tally tally(subject);
  tally.expect(child.status == 0, [&] {
    if (child.timed_out) return std::string("the process hung");
    return fmt::format("the process ended with status {}: {}{}", child.status, child.err,
                       child.out);
  });
  CHECK_THAT(tally, AllRight());
}

std::optional<int> run_as_child(int argc, const char* const* argv) {
  if (argc != count || argv[option] != child_option) return std::nullopt;
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  lower_limit(RLIMIT_CORE, 0);  // many children are meant to abort
  options().level = config::parse_level(argv[level_name]);
  options().seed = std::stoul(argv[seed_number]);
  open_ledger(argv[test_name]);
  children().at(argv[child_name])(argv[child_argument]);
  return EXIT_SUCCESS;
}

}  // namespace hip_test
