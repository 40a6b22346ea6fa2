// A test executable that needs no GPU: it speaks docs/protocol.md, and acts out a plan.
// StandInSuite writes the plan, one test a line: what to do, a tab, and the result to report.
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <nlohmann/json.hpp>

namespace {

namespace fs = std::filesystem;
using nlohmann::json;

struct Planned {
  std::string act;
  json result;
};

class StandIn {
 public:
  StandIn(int argc, char** argv)
      : arguments_(argv + 1, argv + argc),
        stage_(fs::path(argv[0]).parent_path().parent_path() / "stage"),
        records_(value_of("--cts-records"), std::ios::app) {
    std::ifstream plan(stage_ / fs::path(argv[0]).filename());
    for (std::string act, line; std::getline(plan, act, '\t') && std::getline(plan, line);) {
      const json result = json::parse(line)["test"];
      plan_[result["name"]] = {act, result};
    }
  }

  int run() {
    if (has("--cts-list")) return list(arguments_.size() > 3 ? arguments_.back() : "");
    const fs::path own = stage_ / ("environment." + visible_gpus());
    const json environment =
        json::parse(std::ifstream(fs::exists(own) ? own : stage_ / "environment"));
    record(environment["event"], environment);
    if (environment["event"] == "error") return 2;
    if (has("--cts-environment")) return 0;

    note("processes", "started");
    for (const json& name : json::parse(std::ifstream(value_of("--cts-tests")))) {
      const Planned& test = plan_.at(name);
      if (test.act == "crash-early") return 3;
      record("start", test.result);
      std::cerr << "\x1ehip-cts starts " + std::string(name) + '\n';
      note("tests", name);
      const json result = act_out(test);
      note("ended", name);
      record("end", result);
      if (test.act == "exit-1-late") {
        std::cerr << "a sanitizer objects\n";
        return 1;
      }
      if (test.act == "poison") return 1;
      if (test.act == "crash-late") std::abort();
    }
    return 0;
  }

 private:
  static std::string visible_gpus() {
    const char* ids = std::getenv("HIP_VISIBLE_DEVICES");
    return ids == nullptr ? "" : ids;
  }

  [[nodiscard]] bool has(const std::string& option) const {
    return std::ranges::count(arguments_, option) != 0;
  }

  [[nodiscard]] std::string value_of(const std::string& option) const {
    return *std::next(std::ranges::find(arguments_, option));
  }

  void record(const std::string& event, json fields) {
    fields["event"] = event;
    records_ << fields.dump() + '\n' << std::flush;
  }

  void note(const char* file, const std::string& line) const {
    std::ofstream(stage_ / file, std::ios::app) << line + '\n';
  }

  [[nodiscard]] bool is_first_time(const std::string& act) const {
    return fs::create_directory(stage_ / act);
  }

  // Of Catch2's specs it knows [tag] and prefix*.
  int list(const std::string& spec) {
    for (const auto& [name, test] : plan_) {
      bool matches = spec.empty() ||
                     (spec.ends_with('*') && name.starts_with(spec.substr(0, spec.size() - 1)));
      for (const json& tag : test.result["tags"]) matches |= spec == "[" + std::string(tag) + "]";
      if (matches) record("test", test.result);
    }
    return 0;
  }

  // Each of these happens once for a test, and is no fault of the stack.
  void have_accident(const std::string& act, const std::string& test) const {
    if (!act.starts_with("once-") || !is_first_time(act + test)) return;
    if (act == "once-sigterm") std::raise(SIGTERM);
    if (act == "once-cannot-record") std::exit(74);
    if (act == "once-disk-full") {
      std::cerr << "LLVM ERROR: No space left on device\n";
      std::abort();
    }
    kill(getppid(), act == "once-kill-runner" ? SIGKILL : SIGTERM);
    while (true) pause();
  }

  json act_out(const Planned& test) {
    const std::string& act = test.act;
    json result = test.result;
    have_accident(act, result["name"]);
    if (act == "warn") {
      std::cout << "a harmless warning\n" << std::flush;
    } else if (act == "exit-0") {
      std::exit(0);
    } else if (act == "abort" || act == "fail-and-abort") {
      const json finding{{"id", 1}, {"kind", "wrong-value"}, {"text", "2 + 2 is not 5"}};
      if (act != "abort") record("finding", finding);
      std::abort();
    } else if (act == "abort-in-hiprtc") {
      record("hiprtc", {{"compiler", "23.0.1"}});
      std::abort();
    } else if (act == "fail-on-gpu-2" && visible_gpus() == "2") {
      result["status"] = "fail";
    } else if (act == "crash") {
      std::cout << "last words \xff\x1b[31m <b>\n" << std::flush;
      std::raise(SIGSEGV);
    } else if (act == "hang" || (act == "hang-once" && is_first_time(act))) {
      note("hanging", std::to_string(getpid()));
      while (true) pause();
    } else if (act == "garble") {
      records_ << R"({"event":"end","na)" << std::flush;
      std::exit(0);
    } else if (act == "flake" && is_first_time(act)) {
      result["status"] = "fail";
      result["failures"] = {"the first time"};
    } else if (act == "meet") {
      // The first to come waits for a second, so this ends only if two run at once.
      if (!is_first_time(act)) note("met", "");
      while (!fs::exists(stage_ / "met")) usleep(1000);
    }
    if (act == "echo" || act == "meet") result["message"] = describe_process();
    return result;
  }

  [[nodiscard]] std::string describe_process() const {
    std::string text;
    for (const std::string& argument : arguments_) text += argument + ' ';
    for (char** variable = environ; *variable != nullptr; ++variable) {
      if (std::string_view(*variable).starts_with("HIP_")) text += std::string(*variable) + ' ';
    }
    return text;
  }

  std::vector<std::string> arguments_;
  fs::path stage_;
  std::ofstream records_;
  std::map<std::string, Planned> plan_;
};

// A limit on file size stands for a full disk, and is meant for the runner alone.
void set_limits() {
  rlimit limit{};
  setrlimit(RLIMIT_CORE, &limit);
  getrlimit(RLIMIT_FSIZE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_FSIZE, &limit);
}

}  // namespace

int main(int argc, char** argv) {
  set_limits();
  return StandIn(argc, argv).run();
}
