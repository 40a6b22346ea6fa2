#include "scheduler.hh"

#include <sched.h>

#include <algorithm>
#include <cfenv>
#include <thread>

#include "settings.hh"

namespace emulator::hsa {
namespace {

// Two at least, so that blocks race on any host.
unsigned thread_count() {
  cpu_set_t allowed;
  const bool known = sched_getaffinity(0, sizeof allowed, &allowed) == 0;
  return std::max(2U, known ? CPU_COUNT(&allowed) : std::thread::hardware_concurrency());
}

}  // namespace

Scheduler::Scheduler() : unstarted_threads_(thread_count()) {}

void Scheduler::wake() {
  const std::lock_guard lock(mutex_);
  recruit();
}

void Scheduler::add(std::shared_ptr<Job> job, bool urgent) {
  jobs_.insert(urgent ? jobs_.begin() : jobs_.end(), std::move(job));
}

void Scheduler::recruit() {
  if (sleepers_ == 0 && unstarted_threads_ == 0) return;
  const auto needs_thread = [&](const auto& job) { return job->ready_at() < alarm_; };
  if (std::none_of(jobs_.begin(), jobs_.end(), needs_thread)) return;
  if (sleepers_ > 0) return work_arrived_.notify_one();
  --unstarted_threads_;
  std::thread([this] { work(); }).detach();
}

void Scheduler::work() {
  std::fesetenv(FE_DFL_ENV);  // a thread inherits the rounding mode of the one that started it
  Lock lock(mutex_);
  for (;;) {
    const Time time = now();
    Time earliest = never;
    const auto next = std::find_if(jobs_.begin(), jobs_.end(), [&](const auto& job) {
      earliest = std::min(earliest, job->ready_at());
      return earliest <= time;
    });
    if (next == jobs_.end()) {
      sleep(lock, earliest);
      continue;
    }
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the list may drop it
    const std::shared_ptr<Job> job = *next;
    jobs_.splice(jobs_.end(), jobs_, next);
    if (job->take_turn(lock)) jobs_.remove(job);
  }
}

// Only one sleeper sets an alarm, or all would wake for it.
void Scheduler::sleep(Lock& lock, Time until) {
  const bool sets_alarm = until < alarm_;
  if (sets_alarm) alarm_ = until;
  ++sleepers_;
  wait_until(work_arrived_, lock, sets_alarm ? until : never);
  --sleepers_;
  if (sets_alarm && alarm_ == until) alarm_ = never;
}

Time varied_start() {
  if (settings().variation == 0 || next_variation() % 4 != 0) return at_once;
  return now() + next_variation() % (500 * microsecond);
}

}  // namespace emulator::hsa
