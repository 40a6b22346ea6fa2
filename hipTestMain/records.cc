#include "records.hh"

#include <cerrno>
#include <fstream>
#include <nlohmann/json.hpp>
#include <system_error>

#include "config/text.hh"
#include "options.hh"

namespace hip_test::records {
namespace {

using nlohmann::json;

void append(const char* event, json fields) {
  const std::string& path = options().records;
  if (path.empty()) return;
  fields["event"] = event;
  std::ofstream file(path, std::ios::app);
  file << fields.dump(-1, ' ', false, json::error_handler_t::replace) + '\n' << std::flush;
  if (!file) throw std::system_error(errno, std::generic_category(), "could not write " + path);
}

template <class List, class Convert>
json array_of(const List& list, Convert convert) {
  json array = json::array();
  for (const auto& entry : list) array.push_back(convert(entry));
  return array;
}

json of_defect(const config::KnownDefect* defect) {
  return {{"id", defect->id}, {"reason", defect->reason}, {"link", defect->link}};
}

json of_source(const Source& source) {
  return {{"document", source.document}, {"section", source.section}, {"url", source.url}};
}

// What is not finite is written as null.
json of_accuracy(const Accuracy& accuracy) {
  return {{"function", accuracy.function},
          {"max_ulp", accuracy.max_ulp},
          {"bound", accuracy.bound ? json(*accuracy.bound) : json()},
          {"metric", accuracy.metric},
          {"source", accuracy.source},
          {"worst_input", accuracy.worst_input},
          {"misses", accuracy.misses},
          {"inputs", accuracy.inputs}};
}

json of_measurement(const Measurement& figure) {
  return {{"name", figure.name},       {"unit", figure.unit},
          {"median", figure.median},   {"spread", figure.spread},
          {"samples", figure.samples}, {"higher_is_better", figure.higher_is_better}};
}

json of_observation(const std::pair<std::string, std::string>& observation) {
  return {{"name", observation.first}, {"value", observation.second}};
}

}  // namespace

void test(const std::string& name, const std::vector<std::string>& tags, const std::string& file,
          std::size_t line) {
  append("test", {{"name", name}, {"tags", tags}, {"file", file}, {"line", line}});
}

void environment(const Environment& environment) {
  append("environment", {{"platform", environment.stack.platform},
                         {"device", environment.device.name},
                         {"target", environment.device.target},
                         {"warp_size", environment.device.warp_size},
                         {"device_count", environment.device_count},
                         {"device_memory", environment.device.memory_bytes},
                         {"driver", environment.driver},
                         {"runtime", environment.runtime},
                         {"versions", environment.stack.versions},
                         {"emulated", environment.emulated}});
}

void error(const std::string& message) { append("error", {{"message", message}}); }

void start(const std::string& name) { append("start", {{"name", name}}); }

void end(const Ledger& ledger, const Outcome& outcome, double seconds, std::uint64_t checked) {
  append("end", {{"name", ledger.test},
                 {"status", config::name_of(outcome.status)},
                 {"seconds", seconds},
                 {"checked", checked},
                 {"message", outcome.message},
                 {"failures", outcome.failures},
                 {"defects", array_of(outcome.defects, of_defect)},
                 {"sources", array_of(ledger.sources, of_source)},
                 {"accuracy", array_of(ledger.accuracy, of_accuracy)},
                 {"measurements", array_of(ledger.measurements, of_measurement)},
                 {"observations", array_of(ledger.observations, of_observation)}});
}

std::vector<std::string> read_test_names(const std::string& file) {
  try {
    return json::parse(config::read_file(file)).get<std::vector<std::string>>();
  } catch (const json::exception& cause) {
    throw std::runtime_error(file + " is not a JSON array of names: " + cause.what());
  }
}

}  // namespace hip_test::records
