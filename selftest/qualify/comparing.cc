// hip-cts diff, merge, verify, must-pass and defects.
#include "expect.hh"
#include "protocol/judge.hh"
#include "qualify/results/json.hh"

namespace qualify {
namespace {

Captured diff(const Planned& before, const Planned& after, bool emulated = false) {
  const StandInSuite suite;
  for (const auto& [name, test] : {std::pair{"old", before}, std::pair{"new", after}}) {
    suite.write(name, to_json(Results{.environment = {.emulated = emulated},
                                      .settings = {.level = "quick"},
                                      .tests = {test.result, planned("Steady").result}}));
  }
  return suite.hip_cts("diff old new");
}

void run_shards(const StandInSuite& suite, int count) {
  for (int i = 1; i <= count; ++i) {
    suite.hip_cts(fmt::format("run --shard {0}/{1} --out {0}of{1}", i, count));
  }
}

std::string without_times(Results results) {
  results.started.clear();
  results.seconds = 0;
  return to_json(results);
}

}  // namespace

TEST_CASE("diff sorts changes of status, and exits 1 on a regression") {
  using enum Status;
  const auto [before, after, heading] = GENERATE(table<Status, Status, std::string>({
      {pass, fail, "Regressions"},
      {pass, crash, "Regressions"},
      {pass, missing, "Regressions"},
      {pass, known_defect, "Regressions"},
      {skip, timeout, "Regressions"},
      {known_defect, fail, "Regressions"},
      {fail, pass, "Fixes"},
      {known_defect, pass, "Fixes"},
      {known_defect, unexpected_pass, "Fixes"},
      {pass, unexpected_pass, "\n0 regressions, 0 fixed, 0 new skips"},
      {pass, skip, "New skips"},
      {fail, inconclusive, "New skips"},
      {fail, known_defect, "Other changes"},
      {fail, crash, "Other changes"},
      {skip, pass, "Other changes"},
      {fail, fail, "\n0 regressions, 0 fixed, 0 new skips"},
  }));
  expect(diff(planned("A", before), planned("A", after)),
         heading == "Regressions" || heading == "New skips" ? 1 : 0, {heading});
}

TEST_CASE("diff sees tests that come and go, and a further defect in one test") {
  expect(diff(planned("A"), planned("B")), 1, {"Only in NEW (1)", "Only in OLD (1)"});
  expect(diff(planned("A"), planned("B", Status::fail)), 1, {"B: absent -> fail"});
  const Planned one = planned("A", Status::known_defect);
  Planned two = one;
  two.result.defects.push_back({.id = "another"});
  expect(diff(one, two), 1, {"another"});
  expect(diff(two, one), 0, {"1 fixed"});
}

TEST_CASE("diff goes by findings, and not by what a catalogue or a seed made of them") {
  Planned failed = planned("A", Status::fail, "f: 1 of 9 values differ");
  failed.result.findings = {{.api = "f", .parameters = {{"type", "half"}}, .wrong = 1}};
  Planned known = planned("A", Status::known_defect, "f: 7 of 9 values differ");
  known.result.findings = {
      {.api = "f", .parameters = {{"type", "half"}}, .wrong = 7, .defects = {"some-defect"}}};
  expect(diff(failed, known), 0, {"0 regressions, 0 fixed"}, {"A:"});
  expect(diff(known, failed), 0, {"0 regressions, 0 fixed"}, {"A:"});
  Planned worse = failed;
  worse.result.findings.push_back({.api = "f", .parameters = {{"type", "float"}}});
  expect(diff(failed, worse), 1, {"1 regression"});
}

TEST_CASE("diff shows figures that moved by more than their noise, and they decide nothing") {
  Planned before = planned("A");
  before.result.accuracy = {{"sinf", 0.6, 1}, {"cosf", 0.6, 1}};
  before.result.measurements = {{"copy", "GB/s", 100, 3, 9, true}, {"launch", "us", 100, 8, 9}};
  Planned after = before;
  after.result.accuracy.at(0).max_ulp = 0.9;
  for (Measurement& figure : after.result.measurements) figure.median = 90;
  expect(diff(before, after), 0, {"sinf: 0.6 -> 0.9 ULP", "copy: 100 -> 90 GB/s (worse)"},
         {"cosf", "launch", "meaningless"});
  expect(diff(before, after, /*emulated=*/true), 0, {"meaningless"});
}

TEST_CASE("Merged shards equal one whole run") {
  const int count = GENERATE(2, 7);
  const StandInSuite suite({planned("A"), planned("B", Status::fail, "wrong"), planned("C")});
  suite.add_executable("Second", {planned("D", Status::skip, "why"), planned("E")});
  run_shards(suite, count);
  CHECK(suite.noted("tests").size() == 5);
  expect(suite.hip_cts("merge --out merged *of*"), 1, {"FAIL: 3 pass, 1 fail, 1 skip"});
  expect(suite.hip_cts("run --out whole"), 1);
  CHECK(without_times(suite.results("merged")) == without_times(suite.results("whole")));
  CHECK(suite.read("merged/logs/B.log") == suite.read("whole/logs/B.log"));
}

TEST_CASE("A compiler of hipRTC that the catalogue has not seen is named, whichever shard met it") {
  const StandInSuite suite({planned("A"), acting("B", "abort-in-hiprtc")});
  suite.write("suite/share/hip/catch_tests/config/known_defects/list.toml",
              "format = 2\n[[defect]]\nid = 'listed'\nseverity = 'crash'\nsymptom = 'why'\n"
              "seen = [{ compiler = '22.1' }]\nfinding = [{ test = 'C', kind = 'crash' }]\n");
  run_shards(suite, 2);
  expect(suite.hip_cts("merge --out merged *of*"), 1, {"has not seen this stack"});
  Strings unseen = suite.results("1of2").unseen;
  unseen.emplace_back("compiler 23.0.1");
  CHECK(suite.results("merged").unseen == unseen);
}

TEST_CASE("merge refuses gaps, overlaps, and parts of different runs") {
  const StandInSuite suite(passing(4));
  const auto refused = [&](const std::string& shards, const std::string& cause) {
    expect(suite.hip_cts("merge --out merged " + shards), 2, {cause});
    CHECK_FALSE(fs::exists(suite.path("merged")));
  };
  run_shards(suite, 2);
  run_shards(suite, 3);
  refused("", "name the shards");
  refused("1of3 3of3", "gap: no directory holds shard 2/3");
  refused("1of2 2of2 1of2", "overlap");
  refused("1of2 2of3", "shards: 2 against 3");
  expect(suite.hip_cts("merge --out 1of2 1of2 2of2"), 2, {"both a shard and --out"});
  suite.hip_cts("run --shard 2/2 --seed 2 --out other");
  refused("1of2 other", "seed: 1 against 2");
  suite.set_build("4567def");
  suite.hip_cts("run --shard 2/2 --out other");
  refused("1of2 other", "suite commit");
  suite.write("2of2/junit.xml", "");
  refused("1of2 2of2", "junit.xml");
}

TEST_CASE("verify says whether results qualify a release, and why not") {
  const StandInSuite suite(passing(2));
  suite.hip_cts("run --level full");
  expect(suite.hip_cts("verify --release results"), 0, {"Qualifies a release: yes"});

  suite.add_executable("Second", {planned("K", Status::known_defect), planned("F", Status::fail)});
  suite.set_gpus(1, "hip-cts emulated");
  suite.set_build("0123abc-dirty");
  suite.hip_cts("run");
  expect(suite.hip_cts("verify results"), 0,
         {"Qualifies a release: no", "level is quick", "GPU is emulated", "1 unexpected result",
          "known defects showed", "uncommitted"});
  expect(suite.hip_cts("verify --release results"), 1);
}

TEST_CASE("verify holds results to the must-pass list") {
  const StandInSuite suite(passing(2));
  suite.hip_cts("run --level full Unit_0");
  expect(suite.hip_cts("verify results"), 1,
         {"Complete: no", "Unit_1: not in the results", "Qualifies a release: no"});
  suite.write("mine.txt", "\uFEFF# a comment\r\n\r\n  UNIT_0 \r\n");
  expect(suite.hip_cts("verify --must-pass mine.txt results"), 0, {"has 1 test"});
  suite.write("mine.txt", "\n");
  expect(suite.hip_cts("verify --must-pass mine.txt results"), 2, {"names no test"});
}

TEST_CASE("Damaged results are never taken for whole ones") {
  const auto [damage, cause] = GENERATE(table<std::string, std::string>({
      {"truncate -s -9 results.json", "damaged"},
      {": >results.json", "damaged"},
      {"rm results.json", "--resume"},
      {"sed -i 's/\"schema\": 1/\"schema\": 2/' results.json", "schema is 2"},
      {"sed -i 's/\"B\"/\"A\"/' results.json", "twice"},
      {"sed -i s/wrong/right/ results.json", "results.json: FAILED"},
      {"echo >>report.html", "report.html: FAILED"},
      {"rm logs/B.log", "B.log"},
      {"rm SHA256SUMS", "no results/SHA256SUMS"},
      {"sed -i /junit/d SHA256SUMS", "does not cover junit.xml"},
      {"sed -i '/verdict/s/fail/pass/' results.json; sha256sum *.json *ml logs/* >SHA256SUMS",
       "its tests give fail"},
  }));
  const StandInSuite suite({planned("A"), planned("B", Status::fail, "wrong")});
  suite.hip_cts("run");
  expect(suite.hip_cts("verify results", "(cd results; " + damage + ")"), 1, {"Intact: no", cause});
  expect(suite.hip_cts("diff results results"), 2, {cause});
}

TEST_CASE("must-pass compares the list with the build, and rewrites it") {
  const std::string list = "suite/share/hip/catch_tests/config/must_pass/";
  const StandInSuite suite({planned("A"), tagged(planned("B"), {"smoke", "math"})});
  fs::remove_all(suite.path(list));
  suite.add_executable("user_mine", {planned("Mine")});
  expect(suite.hip_cts("must-pass"), 1, {"not listed: A"}, {"Mine"});
  expect(suite.hip_cts("must-pass --update"), 0);
  expect_text(suite.read(list + "math.txt"), {"\nB\n"});
  expect(suite.hip_cts("must-pass"), 0);
  suite.add_executable("First", {planned("A")});
  expect(suite.hip_cts("must-pass --update"), 0, {"removed: B"});
  CHECK_FALSE(fs::exists(suite.path(list + "math.txt")));
}

TEST_CASE("A generated known defect matches its finding at any count, and no other finding") {
  const Finding value{.api = "a * b",
                      .parameters = {{"type", "\"half\""}},
                      .kind = FindingKind::wrong_value,
                      .got = "0x3c00",
                      .wrong = 1234};
  const Finding thrown{.parameters = {{"check", "no fp16 at 0x7f12345678ab, try 3"}}};
  Planned test = planned("A", Status::fail, "wrong");
  test.result.findings = {value, thrown};
  const StandInSuite suite({test, planned("B")});
  suite.hip_cts("run");
  const std::string list = suite.hip_cts("defects results").output;
  expect_text(list, {"format = 2"}, {"1234", "0x3c00", "0x7f"});
  const Catalogue defects = parse_known_defects(list, "");
  const Judge judge(defects, suite.results().environment, "A");
  const auto explains = [&](Finding finding, const auto& change) {
    change(finding);
    return !judge.explain(finding).empty();
  };
  CHECK(explains(value, [](Finding& other) { other.got = "0x4000"; }));
  CHECK(explains(thrown,
                 [](Finding& other) { other.parameters["check"] = "no fp16 at 0x1, try 44"; }));
  CHECK_FALSE(explains(value, [](Finding& other) { other.api = "a + b"; }));
  CHECK_FALSE(explains(value, [](Finding& other) { other.parameters["error"] = "never written"; }));
}

TEST_CASE("A generated known defect covers a grid of cases only if they fill most of it") {
  const auto in_case = [](const char* api, int size, const char* memory) {
    return Finding{.api = api,
                   .parameters = {{"size", std::to_string(size)}, {"memory", memory}},
                   .kind = FindingKind::wrong_value};
  };
  Planned test = planned("A", Status::fail, "wrong");
  test.result.findings = {in_case("sparse", 1, "device"), in_case("sparse", 2, "pinned")};
  for (const int size : {1, 2, 4}) {
    test.result.findings.push_back(in_case("dense", size, "device"));
    if (size != 4) test.result.findings.push_back(in_case("dense", size, "pinned"));
  }
  const StandInSuite suite({test});
  suite.hip_cts("run");
  const Catalogue defects = parse_known_defects(suite.hip_cts("defects results").output, "");
  const Judge judge(defects, suite.results().environment, "A");

  CHECK_FALSE(judge.explain(in_case("dense", 4, "pinned")).empty());
  CHECK(judge.explain(in_case("dense", 8, "pinned")).empty());
  CHECK_FALSE(judge.explain(in_case("sparse", 2, "pinned")).empty());
  CHECK(judge.explain(in_case("sparse", 1, "pinned")).empty());
}

}  // namespace qualify
