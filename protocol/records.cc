#include "records.hh"

#include "json_fields.hh"

namespace hip_test::protocol {
namespace json {

void fields(auto& field, Is<Record> auto& record) {
  field("event", record.event, required);
  if (record.event == "environment") {
    fields(field, record.environment);
  } else if (record.event == "end") {
    fields(field, record.test);
  } else if (record.event == "finding" || record.event == "withdrawn") {
    field("id", record.id, required);
    if (record.event == "finding") fields(field, record.finding);
  } else if (record.event == "reach" || record.event == "fault") {
    field(record.event == "reach" ? "fault" : "name", record.fault, required);
    field("description", record.description);
  } else if (record.event == "hiprtc") {
    field("compiler", record.test.hiprtc_compiler, required);
  } else if (record.event == "error") {
    field("message", record.test.message);
    field("gpus", record.environment.gpus, unless_empty);
  } else {
    field("name", record.test.name);
    if (record.event != "test") return;
    field("tags", record.test.tags);
    field("file", record.test.file);
    field("line", record.test.line);
  }
}

}  // namespace json

Record parse_record(std::string_view line) {
  const json::Json parsed = json::parse(line);
  auto record = json::decode<Record>(parsed);
  if (record.event == "end" && !parsed.contains("status")) fail("a test has no status");
  return record;
}

std::string to_json(const Record& record) { return json::encode(record); }

Strings parse_names(std::string_view text) { return json::decode<Strings>(json::parse(text)); }

std::string to_json(const Strings& names) { return json::encode(names); }

std::string valid_utf8(const std::string& bytes) {
  return json::parse(json::encode(bytes)).get<std::string>();
}

}  // namespace hip_test::protocol
