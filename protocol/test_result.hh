// What is recorded of one test, and of the stack that it ran on (docs/results.md).
#pragma once

#include <map>
#include <optional>

#include "finding.hh"
#include "status.hh"

namespace hip_test::protocol {

struct Source {
  std::string document, section, url;

  bool operator==(const Source&) const = default;
};

// A known defect that showed.
struct Defect {
  std::string id, reason, link;
  std::string severity;  // empty for an entry of format 1
  std::string symptom, workaround;
  std::string depends_on;  // set if it need not show on every run
  std::string last_seen;   // set if it was not known on this stack

  [[nodiscard]] bool is_portability() const { return severity == "portability"; }
};

struct Observation {
  std::string name, value;

  bool operator==(const Observation&) const = default;
};

struct TestResult {
  std::string name;
  Strings tags;
  Status status = Status::missing;
  double seconds = 0;
  std::uint64_t checked = 0;
  std::string message;
  std::string file;
  unsigned line = 0;
  std::string log;  // relative to the result directory
  bool excluded = false;
  bool flaky = false;
  Strings failures;  // the headlines of the findings that no defect explains
  std::vector<Defect> defects;
  std::vector<Source> sources;
  std::vector<Accuracy> accuracy;
  std::vector<Measurement> measurements;
  std::vector<Observation> observations;

  std::vector<Finding> findings;
  std::uint64_t excused = 0;  // wrong values that defects explain; `checked` leaves them out
  Strings not_seen;           // defects that were looked for, need not show here, and did not
  std::string skip_reason, inconclusive_reason;
  std::string lacks;                                 // the feature that a skipped test needs
  std::optional<unsigned> gpu;                       // its place among the environment's `gpus`
  std::map<std::string, std::string> status_by_gpu;  // by id, where siblings disagreed
  std::string hiprtc_compiler;                       // its version, if it built the test's kernels

  [[nodiscard]] bool has_tag(std::string_view tag) const;
  [[nodiscard]] std::string area() const;
};

struct Gpu {
  std::string id;  // in HIP_VISIBLE_DEVICES
  std::string name, target, features, pci_address, uuid;
  std::string left_out;    // why no test ran on it
  bool exclusive = false;  // it serves one process at a time
  bool faulty = false;     // it could not even start a kernel
};

// The machine as a test executable saw it, and the build as config/build.json describes it.
struct Environment {
  std::string platform, device, target;
  unsigned warp_size = 0, device_count = 0;
  std::uint64_t device_memory = 0;
  std::string driver, runtime;
  std::map<std::string, std::string> versions;  // by component: hip, compiler, rng, cuda
  bool emulated = false;
  std::string machine;  // the host that an emulated GPU is in, unless it is the default
  std::string host, kernel, kernel_driver;
  std::vector<Gpu> gpus;
  std::string compiler, flags, commit;
  Strings targets;
};

// The stack as a test met it: its `compiler` is the one that built the test's kernels.
Environment stack_of(const TestResult& test, Environment environment);

}  // namespace hip_test::protocol
