// The schema of records and results. Each `fields` lists a type's keys once, for both the Reader
// and the Writer. Readers pass over keys that they do not know.
#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <nlohmann/json.hpp>
#include <type_traits>

#include "test_result.hh"

namespace hip_test::protocol::json {

using Json = nlohmann::ordered_json;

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
  field("severity", defect.severity);
  field("symptom", defect.symptom, unless_empty);
  field("workaround", defect.workaround, unless_empty);
  field("depends_on", defect.depends_on, unless_empty);
  field("last_seen", defect.last_seen, unless_empty);
}

void fields(auto& field, Is<Finding> auto& finding) {
  field("api", finding.api);
  field("case", finding.parameters);
  field("kind", finding.kind, required);
  field("expected", finding.expected, unless_empty);
  field("got", finding.got, unless_empty);
  field("wrong", finding.wrong);
  field("checked", finding.checked);
  field("max_error", finding.max_error, unless_empty);
  field("examples", finding.examples, unless_empty);
  field("file", finding.file);
  field("line", finding.line);
  field("text", finding.text);
  field("fatal", finding.fatal, unless_empty);
  field("folded", finding.folded, unless_empty);
  field("defects", finding.defects, unless_empty);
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
  if constexpr (!std::is_const_v<std::remove_reference_t<decltype(accuracy)>>) {
    // Older results give the unit in the metric alone.
    if (accuracy.metric.starts_with("absolute")) accuracy.unit = "absolute";
  }
  field("unit", accuracy.unit);
  field("share", accuracy.share, unless_empty);
  field("exhaustive", accuracy.exhaustive);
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
  field("gpu", test.gpu, unless_empty);
  field("status_by_gpu", test.status_by_gpu, unless_empty);
  field("log", test.log, unless_empty);
  field("excluded", test.excluded, unless_empty);
  field("flaky", test.flaky, unless_empty);
  field("excused", test.excused, unless_empty);
  field("skip_reason", test.skip_reason, unless_empty);
  field("inconclusive_reason", test.inconclusive_reason, unless_empty);
  field("lacks", test.lacks, unless_empty);
  field("hiprtc_compiler", test.hiprtc_compiler, unless_empty);
  field("findings", test.findings, unless_empty);
  field("failures", test.failures, unless_empty);
  field("defects", test.defects, unless_empty);
  field("not_seen", test.not_seen, unless_empty);
  field("sources", test.sources, unless_empty);
  field("accuracy", test.accuracy, unless_empty);
  field("measurements", test.measurements, unless_empty);
  field("observations", test.observations, unless_empty);
}

void fields(auto& field, Is<Gpu> auto& gpu) {
  field("id", gpu.id);
  field("name", gpu.name);
  field("target", gpu.target);
  field("features", gpu.features);
  field("pci_address", gpu.pci_address);
  field("uuid", gpu.uuid);
  field("exclusive", gpu.exclusive, unless_empty);
  field("left_out", gpu.left_out, unless_empty);
  field("faulty", gpu.faulty, unless_empty);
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
  field("machine", environment.machine, unless_empty);
  field("host", environment.host);
  field("kernel", environment.kernel);
  field("kernel_driver", environment.kernel_driver);
  field("gpus", environment.gpus);
  field("compiler", environment.compiler);
  field("flags", environment.flags);
  field("commit", environment.commit);
  field("targets", environment.targets);
}

// JSON has no infinity: it is written as null.
struct Reader {
  const Json& object;

  template <class T>
  void operator()(const char* key, T& value, Presence presence = always_written) const {
    const auto found = object.find(key);
    if (found == object.end() || found->is_null()) {
      if (presence == required) fail("'{}' is absent", key);
      if (found != object.end()) read_null(value, presence);
      return;
    }
    try {
      read(*found, value);
    } catch (const Json::exception& error) {
      fail("'{}': {}", key, error.what());
    }
  }

  template <class T>
  static void read_null(T& value, Presence presence) {
    // An optional number that is always written has null for none.
    if constexpr (Is<T, double> || Is<T, std::optional<double>>) {
      if (Is<T, double> || presence == unless_empty)
        value = std::numeric_limits<double>::infinity();
    }
  }

  static void read(const Json& json, Status& status) {
    const auto parsed = parse_status(json.get<std::string>());
    if (!parsed) fail("{} is no status", json.dump());
    status = *parsed;
  }
  static void read(const Json& json, FindingKind& kind) {
    const auto* name = std::ranges::find(kind_names, json.get<std::string>());
    kind = name == kind_names.end() ? FindingKind::error : FindingKind(name - kind_names.begin());
  }
  static void read(const Json& json, std::string& text) { json.get_to(text); }
  static void read(const Json& json, std::map<std::string, std::string>& map) { json.get_to(map); }
  template <class T>
  static void read(const Json& json, std::optional<T>& value) {
    value = json.get<T>();
  }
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
      if constexpr (requires { value.empty(); }) {
        if (value.empty()) return;
      } else if constexpr (requires { !value; }) {
        if (!value) return;
      }
    }
    object[key] = write(value);
  }

  static Json write(Status status) { return std::string(name_of(status)); }
  static Json write(FindingKind kind) { return std::string(name_of(kind)); }
  static Json write(const std::string& text) { return text; }
  static Json write(const std::map<std::string, std::string>& map) { return map; }
  template <class T>
  static Json write(const std::optional<T>& value) {
    return value ? Json(*value) : Json();
  }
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

inline std::string dump(const Json& json, int indentation = -1) {
  return json.dump(indentation, ' ', false, Json::error_handler_t::replace);
}

template <class T>
std::string encode(const T& value, int indentation = -1) {
  return dump(Writer::write(value), indentation);
}

inline Json parse(std::string_view text) {
  return Json::parse(text.data(), text.data() + text.size());
}

inline TestResult decode_test(const Json& json) {
  if (!json.contains("name") || !json.contains("status")) fail("a test has no name or no status");
  return decode<TestResult>(json);
}

}  // namespace hip_test::protocol::json
