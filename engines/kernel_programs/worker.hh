// A child process that does one job after another. Starting one costs more than most jobs do: it
// loads the compiler, and on NVIDIA makes a context.
#pragma once

#include <filesystem>
#include <functional>
#include <hip_test/child_input.hh>
#include <memory>
#include <mutex>
#include <protocol/support/files.hh>
#include <vector>

namespace hip_test::kernels {

class Worker {
 public:
  // `child` is a HIP_TEST_CHILD that calls `serve`.
  Worker(std::string child, std::map<std::string, std::string> environment);

  // Gives how the process ended, if it did so before it had done the job in `directory`.
  std::optional<ChildResult> run(const std::filesystem::path& directory);
  // Tells the process that there are no more jobs, and does not wait for it.
  void dismiss() const { process_.end_input(); }
  [[nodiscard]] bool is_alive() const { return process_.joinable(); }
  [[nodiscard]] unsigned jobs_done() const { return jobs_done_; }

  // In the child, until the parent has no more jobs.
  static void serve(const std::function<void(const std::filesystem::path& directory)>& do_job);

 private:
  protocol::ScratchDirectory temporary_files_;  // a compiler that crashes leaves its own behind
  ConnectedChild process_;
  unsigned jobs_done_ = 0;
};

// Safe on any thread.
class IdleWorkers {
 public:
  std::unique_ptr<Worker> take();  // null if there is none
  void add(std::unique_ptr<Worker> worker);
  void end_all();

 private:
  std::mutex mutex_;
  std::vector<std::unique_ptr<Worker>> workers_;
};

}  // namespace hip_test::kernels
