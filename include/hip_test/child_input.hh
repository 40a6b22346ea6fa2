// A child that its test can talk to.
#pragma once

#include <future>

#include "child.hh"

namespace hip_test {

// As run_child, with the descriptor `input`, such as one of a pair of sockets, as the child's
// standard input. It too waits for the child, so call it on a thread of its own.
ChildResult run_child_with_input(int input, std::string_view name,
                                 const ChildOptions& options = {});

// A child that runs beside its test, with a socket as its standard input. The test's end of the
// socket reads nothing more once the child is gone.
class ConnectedChild {
 public:
  // `socket_type` is SOCK_STREAM or SOCK_SEQPACKET.
  ConnectedChild(std::string name, int socket_type, ChildOptions options = {});
  ConnectedChild(const ConnectedChild&) = delete;
  ConnectedChild& operator=(const ConnectedChild&) = delete;
  ~ConnectedChild();  // ends the child's input, and waits for it

  [[nodiscard]] int socket() const { return socket_; }
  void end_input() const;
  // Waits for the child to end; only once.
  ChildResult join() { return ending_.get(); }
  [[nodiscard]] bool joinable() const { return ending_.valid(); }

 private:
  int socket_ = -1;
  std::future<ChildResult> ending_;
};

}  // namespace hip_test
