#include "scheduler.hh"

#include <algorithm>

namespace qualify {

Scheduler::Scheduler(const Devices& devices, const Settings& settings, Limits limits, fs::path work,
                     Sink sink)
    : devices_(devices),
      settings_(settings),
      limits_(limits),
      work_(std::move(work)),
      sink_(std::move(sink)) {}

void Scheduler::add(const TestCase& test, unsigned repetition) {
  const bool all_gpus = test.blank.has_tag("multigpu") && devices_.environment.device_count > 1 &&
                        !devices_.private_to_each_process;
  const Kind kind{.alone = all_gpus || test.blank.has_tag("perf"),
                  .repetition = repetition,
                  .executable = test.executable,
                  .all_gpus = all_gpus,
                  .stress = test.blank.has_tag("stress")};
  queues_[kind].push_back(&test);
}

bool Scheduler::run(const std::function<void()>& tick) {
  Signals signals;
  while (!queues_.empty() || !jobs_.empty()) {
    while (can_start()) start();
    if (!signals.keep_going()) {
      for (Job& job : jobs_) job.batch->abandon();
      jobs_.clear();
      return false;
    }
    collect();
    tick();
  }
  return true;
}

bool Scheduler::can_start() const {
  if (queues_.empty()) return false;
  if (jobs_.empty()) return true;
  if (queues_.begin()->first.alone || jobs_.front().kind.alone) return false;
  return jobs_.size() < limits_.jobs && (jobs_.size() + 1) * memory_of_a_job_ <= limits_.memory;
}

// Batches shrink as the work runs out, so that processes are few and yet all jobs end together.
std::size_t Scheduler::batch_size(const Kind& kind) const {
  constexpr std::size_t smallest = 4;
  constexpr std::size_t largest = 2000;  // each crash costs a new list of the rest
  if (limits_.jobs == 1 || kind.alone) return largest;
  if (kind.stress) return 1;
  std::size_t queued = 0;
  for (const auto& [other, queue] : queues_) queued += other.alone ? 0 : queue.size();
  const std::size_t share = (queued + limits_.jobs - 1) / limits_.jobs;
  return std::clamp(share / 2, std::min(share, smallest), largest);
}

std::size_t Scheduler::idlest_gpu() const {
  std::vector<std::size_t> load(devices_.gpus.size());
  for (const Job& job : jobs_) ++load[job.gpu];
  return std::ranges::min_element(load) - load.begin();
}

Command Scheduler::command_for(const Job& job) const {
  Command command{devices_.launcher, job.kind.all_gpus ? Variables{} : devices_.gpus[job.gpu]};
  command.variables.insert(devices_.variables.begin(), devices_.variables.end());
  Strings& arguments = command.arguments;
  arguments.insert(arguments.end(), {job.kind.executable, "--level", settings_.level, "--rng-seed",
                                     std::to_string(settings_.seed)});
  for (const std::string& file : settings_.known_defects) {
    arguments.insert(arguments.end(), {"--known-defects", file});
  }
  return command;
}

void Scheduler::start() {
  auto& [kind, queue] = *queues_.begin();
  const auto end = queue.begin() + std::min(queue.size(), batch_size(kind));
  TestList tests(queue.begin(), end);
  queue.erase(queue.begin(), end);

  const std::size_t gpu = idlest_gpu();
  Job& job = jobs_.emplace_back();
  job.kind = kind;
  job.gpu = gpu;
  if (queue.empty()) queues_.erase(queues_.begin());
  const double timeout = limits_.timeout_seconds + (job.kind.stress ? settings_.duration : 0);
  job.batch.emplace(command_for(job), std::move(tests), work_, timeout,
                    [this, &job](TestResult result, const std::string& output) {
                      sink_({job.kind.repetition, std::move(result)}, output);
                    });
}

void Scheduler::collect() {
  for (auto job = jobs_.begin(); job != jobs_.end();) {
    if (!job->batch->advance()) {
      ++job;
      continue;
    }
    memory_of_a_job_ = std::max(memory_of_a_job_, job->batch->peak_memory());
    if (const TestList rest = job->batch->unfinished(); !rest.empty()) {
      auto& queue = queues_[job->kind];
      queue.insert(queue.begin(), rest.begin(), rest.end());
    }
    job = jobs_.erase(job);
  }
}

}  // namespace qualify
