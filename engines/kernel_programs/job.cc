#include "job.hh"

#include <fmt/format.h>
#include <hip/hiprtc.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <csignal>
#include <cstring>
#include <future>
#include <hip_test/check.hh>
#include <hip_test/device.hh>
#include <hip_test/platform.hh>
#include <memory>
#include <protocol/support/files.hh>
#include <protocol/support/process.hh>

#include "hiprtc_version.hh"
#include "interpreter.hh"
#include "worker.hh"

namespace hip_test::kernels {
namespace {

namespace fs = std::filesystem;

// Far longer than either takes, so that a busy machine is not taken for a hang.
constexpr unsigned cpu_seconds_a_job = 200, seconds_a_compilation = 600, seconds_a_kernel = 60;
constexpr unsigned jobs_a_worker = 100;    // compilers leak
constexpr std::size_t stack_bytes = 4096;  // for kernels whose need the compiler cannot know
constexpr std::size_t most_argument_bytes = 4096;
constexpr int refused = 3;  // the child's status when the compiler reports an error

std::string read_whole(const fs::path& path) { return protocol::read_tail(path, UINTMAX_MAX); }

void write_words(const fs::path& path, const Words& words) {
  protocol::write_file(path, {reinterpret_cast<const char*>(words.data()), 8 * words.size()});
}

Words read_words(const fs::path& path) {
  const std::string bytes = read_whole(path);
  Words words(bytes.size() / 8);
  std::ranges::copy(bytes, reinterpret_cast<char*>(words.data()));
  return words;
}

std::string compile(const fs::path& directory) {
  const std::vector<protocol::NumberedLine> lines = protocol::read_lines(directory / "options");
  std::vector<const char*> options(lines.size());
  std::ranges::transform(lines, options.begin(),
                         [](const auto& line) { return line.text.c_str(); });
  hiprtcProgram program = nullptr;
  HIPASSERT(hiprtcCreateProgram(&program, read_whole(directory / "source").c_str(), "kernels.hip",
                                0, nullptr, nullptr) == HIPRTC_SUCCESS);
  std::size_t size = 0;
  if (hiprtcCompileProgram(program, static_cast<int>(options.size()), options.data()) !=
      HIPRTC_SUCCESS) {
    HIPASSERT(hiprtcGetProgramLogSize(program, &size) == HIPRTC_SUCCESS);
    std::string log(size, '\0');
    if (hiprtcGetProgramLog(program, log.data()) == HIPRTC_SUCCESS) std::fputs(log.c_str(), stderr);
    std::_Exit(refused);
  }
  HIPASSERT(hiprtcGetCodeSize(program, &size) == HIPRTC_SUCCESS);
  std::string code(size, '\0');
  HIPASSERT(hiprtcGetCode(program, code.data()) == HIPRTC_SUCCESS);
  HIPASSERT(hiprtcDestroyProgram(&program) == HIPRTC_SUCCESS);
  return code;
}

void* copy_to_device(const Words& words) {
  void* copy = nullptr;
  HIPCHECK(hipMalloc(&copy, 8 * words.size()));
  if (!words.empty())
    HIPCHECK(hipMemcpy(copy, words.data(), 8 * words.size(), hipMemcpyHostToDevice));
  return copy;
}

Words run(hipModule_t module, const Launch& launch, Words last_outputs) {
  Words outputs(launch.output_count, unwritten);
  last_outputs.resize(std::max(last_outputs.size(), most_argument_bytes / 8));
  void* addresses[] = {copy_to_device(launch.inputs), copy_to_device(outputs)};
  void* arguments[] = {&addresses[0], &addresses[1], last_outputs.data()};
  const unsigned block = std::min<std::size_t>(launch.threads, block_threads);
  hipFunction_t kernel = nullptr;
  HIPCHECK(hipModuleGetFunction(&kernel, module, launch.kernel.c_str()));
  HIPCHECK(hipModuleLaunchKernel(kernel, launch.threads / block, 1, 1, block, 1, 1, 0, nullptr,
                                 arguments, nullptr));
  HIPCHECK(hipMemcpy(outputs.data(), addresses[1], 8 * outputs.size(), hipMemcpyDeviceToHost));
  for (void* address : addresses) HIPCHECK(hipFree(address));
  return outputs;
}

// Each result is a file as soon as it exists, so the parent sees how far the child came.
void compile_and_run(const fs::path& directory) {
  const itimerval cpu_limit{.it_value = {.tv_sec = cpu_seconds_a_job}};
  setitimer(ITIMER_PROF, &cpu_limit, nullptr);
  alarm(seconds_a_compilation);
  const std::string code =
      fs::exists(directory / "compiled") ? read_whole(directory / "compiled") : compile(directory);
  HIPCHECK(hipFree(nullptr));  // on NVIDIA, this makes the context that modules need
  HIPCHECK(hipDeviceSetLimit(hipLimitStackSize, stack_bytes));
  hipModule_t module = nullptr;
  HIPCHECK(hipModuleLoadData(&module, code.data()));  // which on NVIDIA is half of the compiler
  protocol::write_file(directory / "code", code);
  Words outputs;
  for (const protocol::NumberedLine& line : protocol::read_lines(directory / "launches")) {
    const protocol::Strings parts = protocol::split(line.text, ' ');
    const Words inputs = read_words(directory / fmt::format("{}.in", line.number));
    alarm(seconds_a_kernel);
    outputs = run(module, {parts[0], std::stoul(parts[1]), inputs, std::stoul(parts[2])},
                  std::move(outputs));
    write_words(directory / fmt::format("{}.out", line.number), outputs);
  }
  HIPCHECK(hipModuleUnload(module));
  alarm(0);
}

HIP_TEST_CHILD(kernel_jobs) { Worker::serve(compile_and_run); }

// No source comes twice, so the caches would only fill the disk. One stream is all that a job uses,
// and a CUDA context with one connection is twice as quick to make.
std::unique_ptr<Worker> new_worker() {
  return std::make_unique<Worker>(
      "kernel_jobs", std::map<std::string, std::string>{{"AMD_COMGR_CACHE", "0"},
                                                        {"CUDA_CACHE_DISABLE", "1"},
                                                        {"CUDA_DEVICE_MAX_CONNECTIONS", "1"}});
}

IdleWorkers& idle_workers() {
  static IdleWorkers workers;
  return workers;
}

Mismatch trouble_of(const ChildResult& child) {
  if (child.status == refused) return {.kind = FindingKind::does_not_build};
  if (child.status == 128 + SIGALRM || child.status == 128 + SIGPROF)
    return {.kind = FindingKind::hang};
  return mismatch_of(child);
}

JobResult run_in(Worker& worker, const Job& job) {
  const protocol::ScratchDirectory scratch;
  const fs::path& directory = scratch.path();
  std::string launches;
  for (std::size_t i = 0; i < job.launches.size(); ++i) {
    const Launch& launch = job.launches[i];
    launches += fmt::format("{} {} {}\n", launch.kernel, launch.threads, launch.output_count);
    write_words(directory / fmt::format("{}.in", i + 1), launch.inputs);
  }
  protocol::write_file(directory / "launches", launches);
  protocol::write_file(directory / "options", protocol::join(job.options, "\n"));
  protocol::write_file(directory / "source", job.source);
  if (!job.code.empty()) protocol::write_file(directory / "compiled", job.code);

  const std::optional<ChildResult> ending = worker.run(directory);

  JobResult result{.code = read_whole(directory / "code")};
  for (std::size_t i = 1; fs::exists(directory / fmt::format("{}.out", i)); ++i) {
    result.outputs.push_back(read_words(directory / fmt::format("{}.out", i)));
  }
  if (ending && (result.code.empty() || result.outputs.size() < job.launches.size())) {
    result.trouble = trouble_of(*ending);
    result.log = ending->err + ending->out;
  }
  return result;
}

// A CUDA context reserves a stack for each thread that the GPU can hold. Other tests need room too,
// so the workers get half of the memory.
std::size_t most_workers() {
  const std::size_t cores = protocol::usable_cores();
  if (!on_nvidia) return cores;
  constexpr std::size_t context_bytes = 512 << 20, threads_a_compute_unit = 2048;
  const std::size_t worker_bytes =
      context_bytes + stack_bytes * threads_a_compute_unit * device().compute_units;
  return std::clamp<std::size_t>(device().memory_bytes / 2 / worker_bytes, 1, cores);
}

void on_threads(std::size_t thread_count, std::size_t count,
                const std::function<void(std::size_t)>& work) {
  std::atomic<std::size_t> next = 0;
  std::vector<std::future<void>> threads(std::min(count, thread_count));
  for (std::future<void>& thread : threads) {
    thread = std::async(std::launch::async, [&] {
      for (std::size_t i = next++; i < count; i = next++) work(i);
    });
  }
  for (std::future<void>& thread : threads) thread.get();
}

}  // namespace

Dialect platform_dialect() { return on_nvidia ? Dialect::nvrtc : Dialect::clang; }

std::string name_of(Optimisation level) {
  return level == Optimisation::O0 ? "O0" : level == Optimisation::O1 ? "O1" : "O3";
}

std::vector<std::string> options_for(Optimisation level, const std::string& standard) {
  if (!on_nvidia) return {"-" + name_of(level), "-ffp-contract=off", "-std=" + standard, "-w"};
  std::vector<std::string> options{"--fmad=false", "--device-int128", "-std=" + standard, "-w"};
  // Without this, NVRTC takes a generic lambda in a kernel for a host function.
  options.emplace_back("--device-as-default-execution-space");
  // NVRTC has no levels. It optimises not at all for a debugger, or as far as a debugger allows.
  if (level != Optimisation::O3) options.emplace_back("--device-debug");
  if (level == Optimisation::O1) options.emplace_back("--dopt=on");
  return options;
}

JobResult run_job(const Job& job) {
  note_use_of_hiprtc();
  std::unique_ptr<Worker> worker = idle_workers().take();
  if (!worker) worker = new_worker();
  JobResult result = run_in(*worker, job);
  // What an earlier job left behind must not be blamed on this one.
  if (result.trouble && worker->jobs_done() > 0) {
    worker = new_worker();
    result = run_in(*worker, job);
  }
  if (worker->is_alive() && worker->jobs_done() < jobs_a_worker)
    idle_workers().add(std::move(worker));
  return result;
}

void end_idle_workers() { idle_workers().end_all(); }

void in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  on_threads(protocol::usable_cores(), count, work);
}

void jobs_in_parallel(std::size_t count, const std::function<void(std::size_t)>& work) {
  on_threads(most_workers(), count, work);
}

}  // namespace hip_test::kernels
