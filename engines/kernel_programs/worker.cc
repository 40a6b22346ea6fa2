#include "worker.hh"

#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <climits>

namespace hip_test::kernels {
namespace {

// Each job has limits of its own.
constexpr int seconds_a_week = 7 * 24 * 3600;

ChildOptions worker_options(std::map<std::string, std::string> environment,
                            const std::filesystem::path& temporary_files) {
  environment["TMPDIR"] = temporary_files;
  return {.environment = std::move(environment), .timeout_seconds = seconds_a_week};
}

}  // namespace

Worker::Worker(std::string child, std::map<std::string, std::string> environment)
    : process_(std::move(child), SOCK_SEQPACKET,
               worker_options(std::move(environment), temporary_files_.path())) {}

std::optional<ChildResult> Worker::run(const std::filesystem::path& directory) {
  const std::string& name = directory.native();
  char done = 0;
  if (send(process_.socket(), name.data(), name.size(), MSG_NOSIGNAL) < 0 ||
      TEMP_FAILURE_RETRY(recv(process_.socket(), &done, 1, 0)) != 1) {
    return process_.join();
  }
  ++jobs_done_;
  return std::nullopt;
}

void Worker::serve(const std::function<void(const std::filesystem::path&)>& do_job) {
  std::array<char, PATH_MAX> name{};
  while (true) {
    const auto size = TEMP_FAILURE_RETRY(recv(STDIN_FILENO, name.data(), name.size(), 0));
    if (size <= 0) return;
    do_job(std::string(name.data(), size));
    send(STDIN_FILENO, "", 1, MSG_NOSIGNAL);
  }
}

std::unique_ptr<Worker> IdleWorkers::take() {
  const std::scoped_lock lock(mutex_);
  if (workers_.empty()) return nullptr;
  std::unique_ptr<Worker> worker = std::move(workers_.back());
  workers_.pop_back();
  return worker;
}

void IdleWorkers::add(std::unique_ptr<Worker> worker) {
  const std::scoped_lock lock(mutex_);
  workers_.push_back(std::move(worker));
}

void IdleWorkers::end_all() {
  const std::scoped_lock lock(mutex_);
  for (const std::unique_ptr<Worker>& worker : workers_) worker->dismiss();
  workers_.clear();
}

}  // namespace hip_test::kernels
