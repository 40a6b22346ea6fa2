#include "json.hh"

#include <concepts>
#include <istream>
#include <nlohmann/json.hpp>
#include <type_traits>

namespace qualify {
namespace {

using Json = nlohmann::ordered_json;

// Each `fields` lists a type's keys once, for both the Reader and the Writer.
enum class Presence { required, always_written, unless_empty };
using enum Presence;

template <class T, class U>
concept Is = std::same_as<std::remove_const_t<T>, U>;

void fields(auto& field, Is<Source> auto& source) {
  field("document", source.document);
  field("section", source.section);
  field("url", source.url);
}

void fields(auto& field, Is<Defect> auto& defect) {
  field("id", defect.id);
  field("reason", defect.reason);
  field("link", defect.link);
}

void fields(auto& field, Is<Accuracy> auto& accuracy) {
  field("function", accuracy.function);
  field("max_ulp", accuracy.max_ulp);
  field("bound", accuracy.bound);
  field("metric", accuracy.metric);
  field("source", accuracy.source);
  field("worst_input", accuracy.worst_input);
  field("misses", accuracy.misses);
  field("inputs", accuracy.inputs);
}

void fields(auto& field, Is<Measurement> auto& measurement) {
  field("name", measurement.name);
  field("unit", measurement.unit);
  field("median", measurement.median);
  field("spread", measurement.spread);
  field("samples", measurement.samples);
  field("higher_is_better", measurement.higher_is_better);
}

void fields(auto& field, Is<Observation> auto& observation) {
  field("name", observation.name);
  field("value", observation.value);
}

void fields(auto& field, Is<TestResult> auto& test) {
  field("name", test.name);
  field("tags", test.tags);
  field("status", test.status);
  field("seconds", test.seconds);
  field("checked", test.checked);
  field("message", test.message);
  field("file", test.file);
  field("line", test.line);
  field("log", test.log, unless_empty);
  field("excluded", test.excluded, unless_empty);
  field("flaky", test.flaky, unless_empty);
  field("failures", test.failures, unless_empty);
  field("defects", test.defects, unless_empty);
  field("sources", test.sources, unless_empty);
  field("accuracy", test.accuracy, unless_empty);
  field("measurements", test.measurements, unless_empty);
  field("observations", test.observations, unless_empty);
}

void fields(auto& field, Is<Environment> auto& environment) {
  field("platform", environment.platform);
  field("device", environment.device);
  field("target", environment.target);
  field("warp_size", environment.warp_size);
  field("device_count", environment.device_count);
  field("device_memory", environment.device_memory);
  field("driver", environment.driver);
  field("runtime", environment.runtime);
  field("versions", environment.versions);
  field("emulated", environment.emulated);
  field("compiler", environment.compiler);
  field("flags", environment.flags);
  field("commit", environment.commit);
  field("targets", environment.targets);
}

void fields(auto& field, Is<EmulatorSettings> auto& emulator) {
  field("arch", emulator.arch);
  field("gpus", emulator.gpus);
  field("variation", emulator.variation);
}

// All but the tests, which are read and written one at a time.
void fields(auto& field, Is<Results> auto& results) {
  field("schema", results.schema, required);
  field("verdict", results.verdict);
  field("level", results.settings.level, required);
  field("seed", results.settings.seed, required);
  field("environment", results.environment, required);
  field("started", results.started);
  field("seconds", results.seconds);
  field("specs", results.settings.specs);
  field("selected", results.selected);
  field("shard", results.settings.shard);
  field("shards", results.settings.shards);
  field("strict", results.settings.strict);
  field("repeat", results.settings.repeat);
  field("duration", results.settings.duration, unless_empty);
  field("launcher", results.settings.launcher, unless_empty);
  field("known_defects", results.settings.known_defects, unless_empty);
  field("no_emulator", results.settings.no_emulator, unless_empty);
  field("emulator", results.settings.emulator);
  field("inputs", results.inputs);
}

void fields(auto& field, Is<Attempt> auto& attempt) {
  field("repetition", attempt.repetition, required);
  field("test", attempt.test, required);
}

struct Reader {
  const Json& object;

  template <class T>
  void operator()(const char* key, T& value, Presence presence = always_written) const {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
      if (presence == required) fail("'{}' is absent", key);
      return;
    }
    try {
      read(*found, value);
    } catch (const Json::exception& error) {
      fail("'{}': {}", key, error.what());
    }
  }

  static void read(const Json& json, Status& status) {
    const auto parsed = config::parse_status(json.get<std::string>());
    if (!parsed) fail("{} is no status", json.dump());
    status = *parsed;
  }
  static void read(const Json& json, std::optional<double>& value) { value = json.get<double>(); }
  static void read(const Json& json, std::string& text) { json.get_to(text); }
  static void read(const Json& json, std::map<std::string, std::string>& map) { json.get_to(map); }
  template <class T>
  static void read(const Json& json, std::vector<T>& list) {
    for (const Json& item : json.get_ref<const Json::array_t&>()) read(item, list.emplace_back());
  }
  template <class T>
  static void read(const Json& json, T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      json.get_to(value);
    } else {
      if (!json.is_object()) fail("found {} where an object belongs", json.type_name());
      const Reader reader{json};
      fields(reader, value);
    }
  }
};

struct Writer {
  Json object = Json::object();

  template <class T>
  void operator()(const char* key, const T& value, Presence presence = always_written) {
    if (presence == unless_empty) {
      if constexpr (std::is_arithmetic_v<T>) {
        if (value == T{}) return;
      } else if constexpr (requires { value.empty(); }) {
        if (value.empty()) return;
      }
    }
    object[key] = write(value);
  }

  static Json write(Status status) { return std::string(name_of(status)); }
  static Json write(const std::optional<double>& value) { return value ? Json(*value) : Json(); }
  static Json write(const std::string& text) { return text; }
  static Json write(const std::map<std::string, std::string>& map) { return map; }
  template <class T>
  static Json write(const std::vector<T>& list) {
    Json array = Json::array();
    for (const T& item : list) array.push_back(write(item));
    return array;
  }
  template <class T>
  static Json write(const T& value) {
    if constexpr (std::is_arithmetic_v<T>) {
      return value;
    } else {
      Writer writer;
      fields(writer, value);
      return std::move(writer.object);
    }
  }
};

template <class T>
T decode(const Json& json) {
  T value;
  Reader::read(json, value);
  return value;
}

template <class T>
std::string encode(const T& value, int indentation = -1) {
  return Writer::write(value).dump(indentation, ' ', false, Json::error_handler_t::replace);
}

void check_schema(const Json& schema) {
  if (schema == results_schema) return;
  fail("its schema is {}, and this release reads schema {} only",
       schema.is_primitive() ? schema.dump() : schema.type_name(), results_schema);
}

TestResult decode_test(const Json& json) {
  if (!json.contains("name") || !json.contains("status")) fail("a test has no name or no status");
  return decode<TestResult>(json);
}

// Copying a value recurses, so nesting needs a limit.
void check_depth(int depth) {
  constexpr int deepest = 32;
  if (depth > deepest) fail("nested more than {} deep", deepest);
}

Json parse(std::string_view text) { return Json::parse(text.data(), text.data() + text.size()); }

}  // namespace

Record parse_record(std::string_view line) {
  const Json json = parse(line);
  Record record;
  Reader{json}("event", record.event, required);
  if (record.event == "environment") {
    record.environment = decode<Environment>(json);
  } else if (record.event == "reach" || record.event == "fault") {
    Reader{json}(record.event == "reach" ? "fault" : "name", record.fault, required);
    Reader{json}("description", record.description);
  } else {
    record.test = record.event == "end" ? decode_test(json) : decode<TestResult>(json);
  }
  return record;
}

Environment parse_build(std::string_view text) { return decode<Environment>(parse(text)); }

Attempt parse_attempt(std::string_view line) { return decode<Attempt>(parse(line)); }

// Each test is converted and dropped as it is parsed: as a tree they would take ten times the room.
Results parse_results(std::istream& stream) {
  std::vector<TestResult> tests;
  std::string key;
  const Json rest = Json::parse(stream, [&](int depth, Json::parse_event_t event, Json& parsed) {
    using Event = Json::parse_event_t;
    check_depth(depth);
    if (depth == 1 && event == Event::key) key = parsed.get<std::string>();
    if (depth == 1 && event == Event::value && key == "schema") check_schema(parsed);
    if (depth != 2 || event != Event::object_end || key != "tests") return true;
    tests.push_back(decode_test(parsed));
    return false;
  });
  auto results = decode<Results>(rest);
  if (!rest.contains("tests") || rest["tests"] != Json::array()) {
    fail("'tests' is not a list of tests");
  }
  results.tests = std::move(tests);
  return results;
}

std::string to_json(const std::string& text) { return encode(text); }

std::string to_json(const Strings& names) { return encode(names); }

std::string to_json(const Attempt& attempt) { return encode(attempt); }

std::string to_json(const Results& results) {
  constexpr std::string_view closing = "\n}";
  std::string text = encode(results, 2);
  text.resize(text.size() - closing.size());
  text += ",\n  \"tests\": [";
  for (const TestResult& test : results.tests) {
    text += &test == &results.tests.front() ? "\n    " : ",\n    ";
    text += encode(test);
  }
  text += "\n  ]\n}\n";
  return text;
}

std::string to_json_line(const Results& results) {
  std::string text = encode(results);
  return text.insert(text.size() - 1, R"(,"tests":[])");
}

std::string valid_utf8(const std::string& bytes) { return parse(encode(bytes)).get<std::string>(); }

}  // namespace qualify
