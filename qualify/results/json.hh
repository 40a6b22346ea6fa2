// Every JSON format that the runner reads or writes. Readers throw on malformed text, and pass over
// fields that they do not know.
#pragma once

#include <iosfwd>

#include "results.hh"

namespace qualify {

// One line from a test executable (docs/protocol.md). Only the part that `event` names is set.
struct Record {
  std::string event;
  TestResult test;  // an error's text is its `message`
  Environment environment;
  std::string fault, description;  // of the events `reach` and `fault` (docs/mutation.md)
};

// One run of one test: a line of the journal.
struct Attempt {
  unsigned repetition = 0;
  TestResult test;
};

Record parse_record(std::string_view line);
Environment parse_build(std::string_view text);
Attempt parse_attempt(std::string_view line);
Results parse_results(std::istream& stream);

std::string to_json(const std::string& text);
std::string to_json(const Strings& names);
std::string to_json(const Attempt& attempt);
std::string to_json(const Results& results);       // a line for each test
std::string to_json_line(const Results& results);  // without the tests

// Replaces what is not UTF-8.
std::string valid_utf8(const std::string& bytes);

}  // namespace qualify
