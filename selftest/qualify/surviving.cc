// hip-cts run, when a test, the runner or the disk gives out.
#include <unistd.h>

#include <fstream>

#include "expect.hh"

namespace qualify {
namespace {

bool eventually(const std::function<bool()>& holds) {
  const auto began = Clock::now();
  while (!holds() && seconds_since(began) < 60) usleep(2000);
  return holds();
}

bool is_alive(const std::string& pid) {
  std::string status;
  std::getline(std::ifstream("/proc/" + pid + "/stat"), status);
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

}  // namespace

TEST_CASE("The test that brings its process down is blamed, and the rest still run") {
  const auto [act, cause] = GENERATE(table<std::string, std::string>({
      {"crash", "signal 11"},
      {"crash-late", "after the test had ended"},
      {"garble", "exited with status 0"},
  }));
  const StandInSuite suite({planned("A"), acting("B", act), planned("C")});
  expect(suite.hip_cts("run"), 1, {"crash: B", cause, "replay: hip-cts run"});
  const Results results = suite.results();
  CHECK(statuses(results) == "A pass, B crash, C pass");
  CHECK(suite.noted("tests") == Strings{"A", "B", "C"});
  expect_text(suite.read("results/" + results.tests.at(1).log), {cause});
}

TEST_CASE("A test that dies keeps the version of hipRTC's compiler, and the summary names it") {
  const StandInSuite suite({acting("A", "abort-in-hiprtc"), acting("B", "abort")});
  expect(suite.hip_cts("run"), 1, {"another compiler, 23.0.1, which built the kernels of 1 test."});
  CHECK(suite.results().tests.at(0).hiprtc_compiler == "23.0.1");
  CHECK(suite.results().tests.at(1).hiprtc_compiler.empty());
}

TEST_CASE("A hang is a timeout, and leaves no process behind a launcher") {
  const StandInSuite suite({planned("A"), acting("B", "hang"), planned("C")});
  suite.write("wrapper", "\"$@\"\nexit\n");
  expect(suite.hip_cts("run --timeout 3 --launcher 'sh wrapper'"), 1, {"timed out after 3 s"});
  CHECK(statuses(suite.results()) == "A pass, B timeout, C pass");
  CHECK(eventually([&] { return !is_alive(suite.noted("hanging").at(0)); }));
}

TEST_CASE("After a poisoned device the rest run in a new process") {
  Planned poisoner = planned("A", Status::fail, "the test left the device unusable");
  poisoner.act = "poison";
  const StandInSuite suite({poisoner, planned("B")});
  expect(suite.hip_cts("run"), 1, {"log: results/logs/A.log"});
  CHECK(statuses(suite.results()) == "A fail, B pass");
  CHECK(suite.noted("processes").size() == 2);
}

TEST_CASE("An executable that dies before its first test is not started for ever") {
  const StandInSuite suite({acting("A", "crash-early"), planned("B")});
  expect(suite.hip_cts("run"), 1, {"before its first test"});
  CHECK(statuses(suite.results()) == "A crash, B crash");
}

TEST_CASE("A killed run loses nothing, and --resume finishes it") {
  const int signal = GENERATE(SIGKILL, SIGTERM, SIGINT);
  const StandInSuite suite(
      {planned("A"), planned("B", Status::fail, "wrong"), acting("C", "hang-once"), planned("D")});
  Process runner(suite.command("run --seed 5", "echo $$ >pid"));
  REQUIRE(eventually([&] {
    return !suite.noted("hanging").empty() &&
           suite.read("results/journal.jsonl").find("\"B\"") != std::string::npos;
  }));
  expect(suite.hip_cts("run"), 2, {"another hip-cts"});
  kill(std::stoi(suite.read("pid")), signal);
  runner.wait(60);
  CHECK(eventually([&] { return !is_alive(suite.noted("hanging").at(0)); }));
  if (signal != SIGKILL) {
    CHECK(statuses(suite.results()) == "A pass, B fail, C missing, D missing");
    expect_text(suite.read("output"), {"--resume --out results"});
  }
  expect(suite.hip_cts("verify results"), 1);

  AppendFile(suite.path("results/journal.jsonl")).write(R"({"repetition":0,"te)");
  expect(suite.hip_cts("run --seed 6 --resume"), 2, {"seed: 5 against 6"});
  expect(suite.hip_cts("run --resume"), 1, {"Running 2 tests"});
  CHECK(statuses(suite.results()) == "A pass, B fail, C pass, D pass");
  CHECK(suite.noted("tests") == Strings{"A", "B", "C", "C", "D"});
  expect(suite.hip_cts("verify results"), 0);
}

TEST_CASE("A runner that is killed leaves no process behind a launcher") {
  const StandInSuite suite({acting("A", "hang")});
  suite.write("wrapper", "\"$@\"\nexit\n");
  const Process runner(suite.command("run --launcher 'sh wrapper'", "echo $$ >pid"));
  REQUIRE(eventually([&] { return !suite.noted("hanging").empty(); }));
  kill(std::stoi(suite.read("pid")), SIGKILL);
  CHECK(eventually([&] { return !is_alive(suite.noted("hanging").at(0)); }));
}

TEST_CASE("An accident is no crash, and --resume runs its test again") {
  const std::string act = GENERATE("once-sigterm", "once-cannot-record", "once-disk-full");
  const StandInSuite suite({planned("A"), acting("B", act), planned("C")});
  expect(suite.hip_cts("run"), 1, {"INCOMPLETE", "--resume"});
  CHECK(statuses(suite.results()) == "A pass, B missing, C pass");
  expect(suite.hip_cts("run --resume"), 0, {"Running 1 test"});
}

TEST_CASE("--resume without a journal clears nothing") {
  const StandInSuite suite(passing(2));
  suite.hip_cts("run");
  expect(suite.hip_cts("merge --out merged results"), 0);
  expect(suite.hip_cts("run --resume --out merged"), 2, {"no run to resume"});
  expect(suite.hip_cts("run --resume --seed 2 --out merged"), 2, {"no run to resume"});
  expect(suite.hip_cts("run --resume --out empty"), 2, {"no run to resume"});
  CHECK(suite.results("merged").tests.size() == 2);
}

TEST_CASE("A new run removes its forerunner's logs, and none of the user's") {
  const StandInSuite suite({planned("A"), planned("B", Status::fail, "wrong")});
  suite.hip_cts("run");
  suite.write("results/logs/notes.log", "kept");
  suite.write("results/logs/old/B.log", "kept");
  expect(suite.hip_cts("run --launcher false"), 2);
  CHECK(suite.results().tests.size() == 2);
  expect(suite.hip_cts("run A"), 0);
  CHECK(suite.read("results/logs/notes.log") + suite.read("results/logs/old/B.log") == "keptkept");
  CHECK_FALSE(fs::exists(suite.path("results/logs/B.log")));
}

TEST_CASE("A run is not resumed on another build") {
  const StandInSuite suite(passing(2));
  expect(suite.hip_cts("run"), 0);
  suite.write("suite/share/hip/catch_tests/config/known_defects/new.toml", "format = 1\n");
  expect(suite.hip_cts("run --resume"), 2, {"new.toml differs"});
}

// The limits, in bytes, stop it in the journal and in the published files.
TEST_CASE("A full disk is an error that can be resumed from") {
  const std::string limit = GENERATE("1500", "5200");
  const StandInSuite suite(passing(16));
  expect(suite.hip_cts("run", "prlimit --pid $$ --fsize=" + limit + ":"), 2,
         {"cannot write", "--resume"}, {"PASS"});
  expect(suite.hip_cts("verify results"), 1, {"Intact: no"});
  expect(suite.hip_cts("run --resume"), 0, {"PASS: 16 pass"});
  expect(suite.hip_cts("list >/dev/full"), 2, {"cannot write"});
}

TEST_CASE("A crash can be a known defect, but only the crash that is listed") {
  const StandInSuite suite({acting("A*", "crash"), acting("AB", "crash")});
  expect(suite.hip_cts("run 'A*'"), 1);
  expect(suite.hip_cts("defects results >mine.toml"), 0);
  expect(suite.hip_cts("run --known-defects mine.toml"), 1);
  CHECK(statuses(suite.results()) == "A* known-defect, AB crash");
  suite.add_executable("First", {acting("A*", "garble")});
  expect(suite.hip_cts("run --known-defects mine.toml"), 1, {"crash: A*"});
}

}  // namespace qualify
