#include "failure_text.hh"

#include <fmt/core.h>

#include <catch2/interfaces/catch_interfaces_reporter.hpp>

namespace hip_test {
namespace {

std::string what_was_wrong(const Catch::AssertionResult& result) {
  if (result.getResultType() != Catch::ResultWas::ExpressionFailed) {
    return result.hasMessage() ? std::string(result.getMessage()) : result.getExpressionInMacro();
  }
  const std::string expanded = result.getExpandedExpression();
  // Our matchers' operands print as nothing, and their description is the whole story.
  if (expanded.starts_with(' ')) return expanded.substr(1);
  return fmt::format("{} failed: {}", result.getExpressionInMacro(), expanded);
}

}  // namespace

std::string failure_text(const Catch::AssertionStats& assertion,
                         const std::vector<std::string>& sections) {
  const Catch::AssertionResult& result = assertion.assertionResult;
  std::string text = what_was_wrong(result);
  for (const Catch::MessageInfo& info : assertion.infoMessages) {
    if (info.type == Catch::ResultWas::Info) text += "\n  with " + info.message;
  }
  for (std::size_t i = 1; i < sections.size(); ++i) text += "\n  in " + sections[i];
  const bool threw = result.getResultType() == Catch::ResultWas::ThrewException;
  return fmt::format("{}\n  {} {}", text, threw ? "thrown at or after" : "at",
                     place(result.getSourceInfo().file, result.getSourceInfo().line));
}

std::string source_path(std::string_view file) {
  while (file.starts_with("../")) file.remove_prefix(3);
  return std::string(file);
}

std::string place(std::string_view file, std::size_t line) {
  return fmt::format("{}:{}", source_path(file), line);
}

}  // namespace hip_test
