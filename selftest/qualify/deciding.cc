// Waivers, explanations, and results that the first release stored.
#include "expect.hh"
#include "qualify/results/json.hh"
#include "qualify/run/journal.hh"

namespace qualify {

TEST_CASE("A stack qualifies once each defect and each skip is waived for a reason") {
  Planned lacking = planned("Lacking", Status::skip, "needs images");
  lacking.result.lacks = "images";
  Planned different = planned("Different");
  different.result.defects = {{.id = "unlike-cuda", .severity = "portability"}};
  const StandInSuite suite({planned("Defective", Status::known_defect), lacking, different,
                            planned("Skipped", Status::skip, "too old")});
  expect(suite.hip_cts("run --level full"), 0);
  const auto verify = [&] { return suite.hip_cts("verify --release --waivers w.toml results"); };
  expect(suite.hip_cts("verify --release results"), 1, {"defect some-defect", "skip of Skipped"},
         {"Lacking", "unlike-cuda"});
  expect(suite.hip_cts("waivers results >w.toml"), 0);
  expect(verify(), 2, {"w.toml:4", "gives no 'reason'"});
  expect(suite.hip_cts("waivers results --reason 'we can bear it' >w.toml"), 0);
  expect(verify(), 0,
         {"defect some-defect: we can bear it", "the skip of Skipped: we can", "release: yes"});

  suite.write("w.toml",
              "\uFEFF[[Waiver]]\r\nDefect = 'SOME-defect'\r\nreason = 'r'\r\n\r\n"
              "[[waiver]]\r\nskip = 'Other'\r\nreason = 'r'\r\n");
  expect(verify(), 1, {"1 skipped test has no waiver", "not needed (1)"}, {"known defects showed"});
  suite.add_executable("Second", {planned("New", Status::fail, "wrong")});
  suite.hip_cts("run --level full");
  suite.hip_cts("waivers results --reason r >w.toml");
  expect(verify(), 1, {"1 unexpected result"});
}

TEST_CASE("Stored findings are judged again without a new run") {
  const StandInSuite suite({acting("A", "abort")});
  expect(suite.hip_cts("run --level full"), 1);
  suite.hip_cts("defects results >mine.toml");
  suite.write("w.toml", "[[waiver]]\ndefect = 'A'\nreason = 'r'\n");
  expect(suite.hip_cts("verify --release --waivers w.toml --known-defects mine.toml results"), 0,
         {"1 known-defect"});
}

TEST_CASE("explain prints a defect, its reproducer and its page") {
  const StandInSuite suite;
  const std::string lists = "suite/share/hip/catch_tests/config/known_defects/";
  suite.write(lists + "sums.toml",
              "format = 2\n[[defect]]\nid = 'wrong-sum'\nseverity = 'wrong-result'\n"
              "symptom = 'a * b'\nworkaround = 'Avoid it.'\nseen = [{hip = '7.2'}]\n"
              "fixed = {hip = '7.15'}\nfinding = [{test = 'Unit_add', kind = 'crash'}]\n");
  expect(suite.hip_cts("explain Wrong-Sum"), 0,
         {"wrong-result", "a * b", "Avoid it.", "hip 7.2", "hip 7.15", "Unit_add"});
  expect(suite.hip_cts("explain wrong-sun"), 2, {"Did you mean", "wrong-sum"});
  expect(suite.hip_cts("explain wrong-sum --reproducer"), 2, {"no reproducer"});
  suite.write(lists + "reproducers/prelude.hh", "shared\n");
  suite.write(lists + "reproducers/further.hh", "further\n");
  suite.write(lists + "reproducers/wrong-sum.hip",
              "// Flags:\n#include \"prelude.hh\"\n#include \"further.hh\"\nown\n");
  CHECK(suite.hip_cts("explain wrong-sum --reproducer").output ==
        "// Flags:\nshared\nfurther\nown\n");
  expect(suite.hip_cts("explain --pages pages"), 0);
  expect_text(suite.read("pages/sums.md"), {"## wrong-sum", "a \\* b"});
  expect_text(suite.read("pages/README.md"), {"[sums](sums.md) | 1 | 0 |"});
}

TEST_CASE("Results that the first release stored open whole") {
  const StandInSuite suite;
  fs::copy(HIP_CTS_STORED, suite.path("old"), fs::copy_options::recursive);
  suite.write("wanted.txt", "Old_passes\n");
  expect(suite.hip_cts("verify --must-pass wanted.txt old"), 0,
         {"Intact: yes", "1 pass, 4 fail, 1 skip, 1 crash"});
  expect(suite.hip_cts("diff old old"), 0, {"0 regressions, 0 fixed"});
  expect(suite.hip_cts("defects old"), 0, {"format = 1", R"(^sinf: 2 of 3 values differ)"});
  expect(suite.hip_cts("merge --out again old"), 1);
  expect_text(suite.read("again/results.json"),
              {R"("max_ulp":0.0,"bound":0.5)", "warp size", "5.4.1", R"("unit":"values")"});
  expect_text(suite.read("again/report.html"), {"sum of floats: 2 of 3 values differ"});

  CHECK(Journal::read_header(suite.path("old/journal.jsonl")).value_or(Results{}).selected == 7);
  std::size_t attempts = 0;
  Journal::replay(suite.path("old/journal.jsonl"), [&](const Attempt&) { ++attempts; });
  CHECK(attempts == 7);
}

}  // namespace qualify
