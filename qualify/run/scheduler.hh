// Deals tests out to processes, and processes to GPUs.
#pragma once

#include <deque>
#include <list>

#include "batch.hh"
#include "devices.hh"

namespace qualify {

struct Limits {
  unsigned jobs = 1;
  std::uint64_t memory = 0;  // bytes, for all jobs together
  double timeout_seconds = 0;
};

class Scheduler {
 public:
  using Sink = std::function<void(Attempt, const std::string& output)>;

  Scheduler(const Devices& devices, const Settings& settings, Limits limits, fs::path work,
            Sink sink);

  void add(const TestCase& test, unsigned repetition);

  // Calls `tick` many times a second. False if a signal stopped it early.
  bool run(const std::function<void()>& tick);

 private:
  // Tests that can share a process. Those that need the machine to themselves sort last.
  struct Kind {
    bool alone;
    unsigned repetition;
    fs::path executable;
    bool all_gpus;
    bool stress;

    auto operator<=>(const Kind&) const = default;
  };

  struct Job {
    Kind kind;
    std::size_t gpu;
    std::optional<Batch> batch;
  };

  [[nodiscard]] bool can_start() const;
  [[nodiscard]] std::size_t batch_size(const Kind& kind) const;
  [[nodiscard]] std::size_t idlest_gpu() const;
  [[nodiscard]] Command command_for(const Job& job) const;
  void start();
  void collect();

  const Devices& devices_;
  const Settings& settings_;
  Limits limits_;
  fs::path work_;
  Sink sink_;
  std::map<Kind, std::deque<const TestCase*>> queues_;
  std::list<Job> jobs_;
  std::uint64_t memory_of_a_job_ = 1 << 30;  // until a process is seen to need more
};

}  // namespace qualify
