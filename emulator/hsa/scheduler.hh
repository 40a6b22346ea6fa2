// The threads that stand in for the GPUs. Queues, kernels and copies take turns on them.
#pragma once

#include <list>
#include <memory>

#include "clock.hh"

namespace emulator::hsa {

// The scheduler's lock is held in every call, and guards the job's state.
class Job {
 public:
  virtual ~Job() = default;
  // When it can next use a thread. Whoever makes that sooner from outside calls wake().
  virtual Time ready_at() = 0;
  // Does a short stretch of work, and says whether the job is over.
  virtual bool take_turn(Lock& lock) = 0;
};

class Scheduler {
 public:
  Scheduler();

  [[nodiscard]] Lock lock() { return Lock(mutex_); }
  void wake();

  // These need the lock.
  void add(std::shared_ptr<Job> job, bool urgent = false);
  void recruit();

  // Lets other threads take turns, at the same job too, while this one does `work`.
  template <typename Work>
  void unlocked(Lock& lock, Work work) {
    recruit();
    lock.unlock();
    work();
    lock.lock();
  }

 private:
  [[noreturn]] void work();
  void sleep(Lock& lock, Time until);

  std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::list<std::shared_ptr<Job>> jobs_;  // the next to take a turn is first
  unsigned unstarted_threads_;
  unsigned sleepers_ = 0;
  Time alarm_ = never;  // when one of the sleepers wakes by itself
};

// When new work may begin: at once, or under legal variation often a little later.
Time varied_start();

}  // namespace emulator::hsa
