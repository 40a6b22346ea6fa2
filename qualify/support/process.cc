#include "process.hh"

#include <fcntl.h>
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

namespace qualify {
namespace {

constexpr int cannot_execute = 127;  // as in a shell

void redirect(int descriptor, const fs::path& file, int flags) {
  const int opened = open(file.c_str(), flags, 0666);
  if (opened < 0) fail("cannot open {}: {}", file.string(), std::strerror(errno));
  if (opened == descriptor) return;
  dup2(opened, descriptor);
  close(opened);
}

// The runner has one thread, so its child may allocate before exec.
[[noreturn]] void become(const Command& command, pid_t parent) {
  try {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    if (getppid() != parent) _exit(cannot_execute);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, nullptr);
    redirect(STDIN_FILENO, "/dev/null", O_RDONLY);
    redirect(STDOUT_FILENO, command.output, O_WRONLY | O_CREAT | O_APPEND);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    if (!command.directory.empty()) fs::current_path(command.directory);
    execute(command.arguments, command.variables);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  _exit(cannot_execute);
}

}  // namespace

std::string Exit::describe() const {
  if (signal != 0) return fmt::format("was ended by signal {} ({})", signal, strsignal(signal));
  return fmt::format("exited with status {}", status);
}

Process::Process(const Command& command) {
  const pid_t parent = getpid();
  std::signal(SIGCHLD, SIG_DFL);  // if our caller ignores it, children could not be waited for
  pid_ = fork();
  if (pid_ < 0) fail("cannot start a process: {}", std::strerror(errno));
  if (pid_ == 0) become(command, parent);
  setpgid(pid_, pid_);
}

std::optional<Exit> Process::poll() {
  if (exit_) return exit_;
  // Until it is reaped its number cannot be reused, so kill() can safely clear out its group.
  siginfo_t ended{};
  waitid(P_PID, pid_, &ended, WEXITED | WNOHANG | WNOWAIT);
  if (ended.si_pid == 0) return std::nullopt;
  return kill();
}

Exit Process::wait(double timeout_seconds) {
  constexpr useconds_t pause = 2000;
  const auto began = Clock::now();
  while (!poll() && seconds_since(began) < timeout_seconds) usleep(pause);
  return kill();
}

Exit Process::kill() {
  if (exit_) return *exit_;
  ::kill(-pid_, SIGKILL);
  ::kill(pid_, SIGKILL);
  int status = 0;
  rusage usage{};
  wait4(pid_, &status, 0, &usage);
  exit_ = Exit{.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0,
               .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
               .peak_memory = static_cast<std::uint64_t>(usage.ru_maxrss) << 10};
  return *exit_;
}

Signals::Signals() {
  sigemptyset(&awaited_);
  sigaddset(&awaited_, SIGCHLD);
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction action{};
    sigaction(number, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&awaited_, number);  // nohup stays in force
  }
  sigprocmask(SIG_BLOCK, &awaited_, &earlier_);
}

Signals::~Signals() { sigprocmask(SIG_SETMASK, &earlier_, nullptr); }

bool Signals::keep_going() {
  constexpr timespec moment{.tv_sec = 0, .tv_nsec = 25'000'000};
  const int number = sigtimedwait(&awaited_, nullptr, &moment);
  return number < 0 || number == SIGCHLD;
}

Captured capture(Command command, double timeout_seconds) {
  constexpr std::uintmax_t most = 64 << 20;
  const ScratchDirectory scratch;
  command.output = scratch.path() / "output";
  const Exit exit = Process(command).wait(timeout_seconds);
  return {exit, read_tail(command.output, most)};
}

void execute(const Strings& arguments, const Variables& variables) {
  for (const auto& [name, value] : variables) setenv(name.c_str(), value.c_str(), 1);
  std::vector<char*> pointers;
  for (const std::string& argument : arguments) {
    pointers.push_back(const_cast<char*>(argument.c_str()));
  }
  pointers.push_back(nullptr);
  execvp(pointers.front(), pointers.data());
  fail("cannot run {}: {}", arguments.front(), std::strerror(errno));
}

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

unsigned usable_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::uint64_t available_memory() {
  std::uint64_t bytes = UINT64_MAX;
  std::ifstream machine("/proc/meminfo");
  for (std::string word; machine >> word;) {
    if (std::uint64_t kib = 0; word == "MemAvailable:" && machine >> kib) bytes = kib << 10;
  }
  // A container or a batch job is limited by its control group, or by one above it.
  std::ifstream groups("/proc/self/cgroup");
  for (std::string line; std::getline(groups, line);) {
    if (!line.starts_with("0::/")) continue;
    for (fs::path group = line.substr(4);; group = group.parent_path()) {
      std::ifstream file("/sys/fs/cgroup" / group / "memory.max");
      if (std::uint64_t limit = 0; file >> limit) bytes = std::min(bytes, limit);
      if (group.empty()) break;
    }
  }
  return bytes;
}

}  // namespace qualify
