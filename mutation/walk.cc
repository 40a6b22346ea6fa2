#include "walk.hh"

namespace mutation {
namespace {

class Walker {
 public:
  Walker(Walk walk, fs::path work) : walk_(std::move(walk)), work_(std::move(work)) {}

  // Whether the walk is over.
  bool advance() {
    if (batch_ && batch_->advance()) {
      Leg& leg = walk_.legs.front();
      leg.tests = batch_->unfinished();
      batch_.reset();
      if (leg.tests.empty()) walk_.legs.pop_front();
    }
    if (stopped_ || walk_.legs.empty()) {
      walk_.ended();
      return true;
    }
    if (!batch_) start(walk_.legs.front());
    return false;
  }

 private:
  void start(const Leg& leg) {
    const Command command{{leg.tests.front()->executable, "--level", "quick"}, leg.variables};
    const auto take = [this](const TestResult& result, const std::string& /*output*/) {
      stopped_ = stopped_ || !walk_.take(result);
    };
    batch_.emplace(command, leg.tests, work_, leg.timeout_seconds, take, walk_.tap);
  }

  Walk walk_;
  fs::path work_;
  std::optional<Batch> batch_;
  bool stopped_ = false;
};

}  // namespace

void walk_all(std::vector<Walk> walks, unsigned jobs) {
  const ScratchDirectory work;
  Signals signals;
  std::list<Walker> walkers;
  for (auto next = walks.begin(); next != walks.end() || !walkers.empty();) {
    while (next != walks.end() && walkers.size() < jobs) {
      walkers.emplace_back(std::move(*next++), work.path());
    }
    walkers.remove_if([](Walker& walker) { return walker.advance(); });
    if (!signals.keep_going()) fail("stopped by a signal");
  }
}

}  // namespace mutation
