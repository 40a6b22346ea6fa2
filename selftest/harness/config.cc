// The files that users write: known defects and exclusion lists.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <regex>
#include <string>

#include "config/exclusions.hh"
#include "config/known_defects.hh"
#include "config/level.hh"

using namespace hip_test::config;
using Catch::Matchers::ContainsSubstring;

namespace {

// Format 1 as released. Every later release must read this text.
constexpr const char* clean_list = R"(format = 1

[[defect]]
id = "wrong-sum"
test = "Unit_add_*"
platform = "amd"
targets = ["gfx9*"]
component = "compiler"
since = "21"
until = "22.1"
signature = '^add: \d+ of'
reason = "It subtracts."
link = "docs/defects/add.md"
depends_on = "timing"
)";

std::string replaced(const std::string& text, const char* pattern, const char* by) {
  return std::regex_replace(text, std::regex(pattern), by);
}

std::string reading_of(const std::string& text) {
  return format_known_defects(parse_known_defects(text, "list.toml"));
}

Stack stack(const char* target, const char* compiler, const char* platform = "amd") {
  return {platform, target, {{"compiler", compiler}}};
}

}  // namespace

TEST_CASE("A known defect applies to its tests, platform, targets and versions alone") {
  const KnownDefect defect = parse_known_defects(clean_list, "list.toml").at(0);
  CHECK(defect.applies_to("Unit_add_Float", stack("gfx90a", "21.0.0")));
  CHECK(defect.applies_to("Unit_add_Float", stack("gfx942", "22.1.7")));
  CHECK_FALSE(defect.applies_to("Unit_sub_Float", stack("gfx90a", "21.0.0")));
  CHECK_FALSE(defect.applies_to("Unit_add_Float", stack("gfx1100", "21.0.0")));
  CHECK_FALSE(defect.applies_to("Unit_add_Float", stack("gfx90a", "20.9.9")));
  CHECK_FALSE(defect.applies_to("Unit_add_Float", stack("gfx90a", "22.10.0")));
  CHECK_FALSE(defect.applies_to("Unit_add_Float", stack("gfx90a", "21.0.0", "nvidia")));
  CHECK(defect.explains("add: 3 of 4 values differ"));
  CHECK_FALSE(defect.explains("fadd: 3 of 4 values differ"));
}

TEST_CASE("A list reads the same however it was saved") {
  const std::string saved =
      GENERATE(replaced(clean_list, "\n", "\r\n"), "\xef\xbb\xbf" + std::string(clean_list),
               replaced(clean_list, "\n", "  \n\n"), replaced(clean_list, "\"amd\"", "\"AMD\""),
               replaced(clean_list, "reason", "Reason"), replaced(clean_list, "format", "Format"),
               replaced(clean_list, "\n$", ""), reading_of(clean_list));
  CAPTURE(saved);
  CHECK(reading_of(saved) == reading_of(clean_list));
}

TEST_CASE("A malformed list is refused with its line and the cause") {
  const auto [pattern, by, message] = GENERATE(table<const char*, const char*, const char*>({
      {"format = 1", "format = 2", "list.toml:1: this release reads format 1"},
      {"reason =", "reasons =", "list.toml:12: unknown key 'reasons'"},
      {"reason = .*", "", "list.toml:3: this defect has no 'reason'"},
      {"\"amd\"", "\"intel\"", "list.toml:6: 'platform' is 'intel'"},
      {"\"21\"", "21", "list.toml:9: 'since' must be a version in quotes"},
      {"\"21\"", "\"23\"", "list.toml:3: 'since' is after 'until'"},
      {"\\^add", "(add", "list.toml:11: signature '(add"},
      {"\"wrong-sum\"", "\"wrong-sum", "list.toml:4: "},
      {"\\[\\[defect\\]\\]", "[defect]", "list.toml:3: unexpected 'defect'"},
  }));
  CHECK_THROWS_WITH(reading_of(replaced(clean_list, pattern, by)), ContainsSubstring(message));
}

TEST_CASE("A generated signature matches the text it was made from") {
  const std::string text = R"(pow(x, 2) [a*b] gave $1.5? \ {no})";
  const std::string list = format_known_defects({{.tests = {literal_test_pattern("a*b")},
                                                  .signatures = {literal_signature(text)},
                                                  .reason = "\"quoted\"\nand broken"}});
  const KnownDefect defect = parse_known_defects(list, "list.toml").at(0);
  CHECK(defect.explains(text));
  CHECK(defect.applies_to("a*b", {}));
  CHECK_FALSE(defect.applies_to("a-b", {}));
}

TEST_CASE("An exclusion list matches names and wildcards") {
  const std::string start = GENERATE("", "\xef\xbb\xbf", "\r\n");
  const Exclusions list(start + R"({"DisabledTests": ["Unit_a", "*Memset*"]})", "list.json");
  CHECK(list.excludes("Unit_a"));
  CHECK(list.excludes("Unit_hipMemset_Bytes"));
  CHECK_FALSE(list.excludes("Unit_ab"));
  CHECK_THROWS_WITH(Exclusions("{}", "list.json"), ContainsSubstring("DisabledTests"));
  CHECK_THROWS_WITH(Exclusions("{", "list.json"), ContainsSubstring("list.json"));
}

TEST_CASE("Levels go by our names and by those of hip-tests") {
  CHECK(parse_level("Full") == hip_test::Level::full);
  CHECK(parse_level("level_0") == hip_test::Level::quick);
  CHECK(parse_level("LEVEL_4") == hip_test::Level::full);
  CHECK_THROWS_WITH(parse_level("fast"), ContainsSubstring("'fast'"));
}
