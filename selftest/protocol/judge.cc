// Which status a test gets.
#include "protocol/judge.hh"

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

using namespace hip_test;
using namespace hip_test::protocol;
using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;

namespace {

std::string entry(const std::string& severity = "wrong-result", const std::string& further = "") {
  return fmt::format(
      "format = 2\n[[defect]]\nid = 'listed'\nseverity = '{}'\nsymptom = 'why'\n{}\n"
      "seen = [{{ hip = '7.2', emulated = true }}]\nfixed = {{ hip = '7.15' }}\n"
      "finding = [{{ test = '*', api = 'known', kind = 'wrong-value', max_error = 4 }}]\n",
      severity, further);
}

Catalogue listed(const std::string& severity = "wrong-result", const std::string& further = "") {
  return parse_known_defects(entry(severity, further), "list.toml");
}

Environment stack(const char* hip = "7.2.4", bool emulated = true) {
  return {.platform = "amd", .target = "gfx90a", .versions = {{"hip", hip}}, .emulated = emulated};
}

Finding wrong(const std::string& api, double error = 1) {
  return {.api = api,
          .kind = FindingKind::wrong_value,
          .wrong = 1,
          .checked = 1,
          .max_error = error,
          .text = api + " is wrong"};
}

TestResult judged(TestResult test, const Catalogue& defects = {}, const Environment& on = stack()) {
  Judge(defects, on, "Unit").judge(test);
  return test;
}

TestResult with(std::vector<Finding> findings) {
  return {.checked = 10, .findings = std::move(findings)};
}

}  // namespace

TEST_CASE("A test passes only if it compared something and nothing failed") {
  CHECK(judged(with({})).status == Status::pass);
  CHECK(judged(with({wrong("f")})).status == Status::fail);
  CHECK(judged({}).status == Status::fail);
  CHECK(judged({.checked = 5, .inconclusive_reason = "why"}).status == Status::inconclusive);
}

TEST_CASE("A skip is no pass, and hides no failure") {
  CHECK(judged({.checked = 5, .skip_reason = "no images"}).status == Status::skip);
  CHECK(judged({.findings = {wrong("f")}, .skip_reason = "no images"}).status == Status::fail);
}

TEST_CASE("A known defect explains its own findings and no others") {
  const TestResult known = judged(with({wrong("known")}), listed());
  CHECK(known.status == Status::known_defect);
  CHECK(known.checked == 9);
  CHECK(known.excused == 1);
  CHECK(judged(known).status == Status::fail);
  CHECK(judged(known).checked == 10);
  CHECK(judged(with({wrong("known", 5)}), listed()).status == Status::fail);
  CHECK(judged(with({wrong("known"), wrong("other")}), listed()).failures ==
        Strings{"other is wrong"});
}

TEST_CASE("What a defect does to a status follows from where it was seen and fixed") {
  using enum Status;
  const auto [hip, emulated, shown, absent, note] =
      GENERATE(table<const char*, bool, Status, Status, const char*>({
          {"7.2.4", true, known_defect, unexpected_pass, "known defect listed: why"},
          {"7.2.4", false, known_defect, pass, "last seen in hip 7.2"},
          {"6.4.3", true, known_defect, pass, "last seen in hip 7.2"},
          {"7.10.0", true, known_defect, pass, "last seen in hip 7.2"},
          {"7.15.0", true, fail, pass, "has come back"},
          {"10.1.0", true, fail, pass, "has come back"},
      }));
  CAPTURE(hip, emulated);
  const TestResult showing = judged(with({wrong("known")}), listed(), stack(hip, emulated));
  const TestResult sound = judged(with({}), listed(), stack(hip, emulated));
  CHECK(showing.status == shown);
  CHECK_THAT(showing.message, ContainsSubstring(note));
  CHECK(sound.status == absent);
  CHECK(sound.not_seen.empty() == (absent != pass || shown == fail));
  CHECK(unseen_parts(listed(), stack(hip, emulated)).empty() == (absent == unexpected_pass));
}

TEST_CASE("A test whose kernels hipRTC built is judged by the version of that compiler") {
  using enum Status;
  const Catalogue defects = parse_known_defects(
      "format = 2\n[[defect]]\nid = 'listed'\nseverity = 'wrong-result'\nsymptom = 'why'\n"
      "seen = [{ compiler = '22.1' }]\nfixed = { compiler = '24' }\n"
      "finding = [{ test = '*', kind = 'wrong-value' }]\n",
      "list.toml");
  const auto [offline, hiprtc, shown, absent] =
      GENERATE(table<const char*, const char*, Status, Status>({
          {"22.1.8", "", known_defect, unexpected_pass},
          {"22.1.8", "23.0.0", known_defect, pass},
          {"22.1.8", "24.0.0", fail, pass},
          {"24.0.0", "", fail, pass},
          {"24.0.0", "22.1.8", known_defect, unexpected_pass},
      }));
  CAPTURE(offline, hiprtc);
  TestResult showing = with({wrong("known")}), sound = with({});
  for (TestResult* test : {&showing, &sound}) {
    test->hiprtc_compiler = hiprtc;
    judge(*test, defects, {.versions = {{"compiler", offline}}});
  }
  CHECK(showing.status == shown);
  CHECK(sound.status == absent);
}

TEST_CASE("A defect that depends on something need not show, and portability decides nothing") {
  CHECK(judged(with({}), listed("crash", "depends_on = 'approximation'")).status == Status::pass);
  CHECK(judged(with({}), listed("portability")).status == Status::pass);
  const TestResult different = judged(with({wrong("known")}), listed("portability"));
  CHECK(different.status == Status::pass);
  CHECK(different.defects.size() == 1);
}

TEST_CASE("A user's entry retires or replaces ours") {
  const ScratchDirectory ours;
  const fs::path mine = ours.path() / "mine";
  write_file(ours.path() / "ours.toml", entry());
  write_file(mine, "format = 2\n[[defect]]\nid = 'listed'\nretired = 'patched'\n");
  CHECK(judged(with({}), load_known_defects(ours.path(), {mine})).status == Status::pass);
  CHECK(judged(with({wrong("known")}), load_known_defects(ours.path(), {mine})).status ==
        Status::fail);
  write_file(mine, entry("portability"));
  CHECK(judged(with({wrong("known")}), load_known_defects(ours.path(), {mine})).status ==
        Status::pass);
}

TEST_CASE("Any number of findings take bounded room, and the one that is new still fails") {
  const Catalogue defects = listed();
  const Judge judge(defects, stack(), "Unit");
  FindingLog log;
  for (int i = 0; i < 5000; ++i) {
    Finding finding = wrong("known");
    finding.text = std::to_string(i) + std::string(10'000, 'x');
    log.add(finding, judge);
  }
  CHECK(log.size() <= 1001);
  FindingLog with_a_new_one = log;
  with_a_new_one.add(wrong("known", 5), judge);
  const TestResult known = judged({.checked = 9000, .findings = std::move(log).take()}, defects);
  CHECK(known.status == Status::known_defect);
  CHECK(known.excused == 5000);
  CHECK(known.message.size() < 60'000);
  const TestResult fresh = judged(with(std::move(with_a_new_one).take()), defects);
  CHECK(fresh.status == Status::fail);
}

TEST_CASE("A failure as long as a program is kept whole, and an endless one is cut") {
  const Catalogue none;
  const Judge judge(none, stack(), "Unit");
  FindingLog log;
  CHECK(log.add({.text = std::string(30'000, 'x')}, judge)->text.size() == 30'000);
  CHECK_THAT(log.add({.text = std::string(1 << 20, 'x')}, judge)->text, EndsWith("x [cut]"));
}
