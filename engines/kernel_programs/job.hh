// Compiles a source with hipRTC and runs its kernels, in another process: the compiler or a kernel
// may crash or hang.
#pragma once

#include <functional>
#include <hip_test/child.hh>
#include <optional>
#include <string>
#include <vector>

#include "inputs.hh"
#include "program.hh"

namespace hip_test::kernels {

enum class Optimisation { O0, O1, O3 };

Dialect platform_dialect();
std::string name_of(Optimisation level);
// For hipRTC on this platform. With them, no product is fused with a sum.
std::vector<std::string> options_for(Optimisation level, const std::string& standard = "c++17");

// Of `extern "C" void kernel(const u64* inputs, u64* outputs)`, in blocks of `block_threads`.
// If it has a third parameter, that gets its bytes from the outputs of the launch before.
struct Launch {
  std::string kernel;
  std::size_t threads = 1;
  Words inputs;
  std::size_t output_count = 0;
};

struct Job {
  std::string source;
  std::vector<std::string> options;
  std::vector<Launch> launches;
  std::string code;  // if it is compiled already
};

struct JobResult {
  std::string code;            // empty if the compiler gave none
  std::vector<Words> outputs;  // of the launches that ended, in order
  // Why the job stopped early: at the compiler if there is no code, else at the next launch.
  std::optional<Mismatch> trouble;
  std::string log;  // of a job with trouble
};

// Safe on any thread.
JobResult run_job(const Job& job);

// Processes wait for further jobs, each with its memory on the host and the GPU, until this call.
void end_idle_workers();

// Calls `work` with each number below `count`, on all cores.
void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

// The same for work that runs jobs: on fewer cores, if the GPU's memory cannot hold a process for
// each.
void jobs_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work);

}  // namespace hip_test::kernels
