#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <hip_test/child_input.hh>
#include <hip_test/handles.hh>
#include <system_error>

namespace hip_test {

ConnectedChild::ConnectedChild(std::string name, int socket_type, ChildOptions options) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, socket_type | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "socketpair");
  }
  socket_ = ends[0];
  ending_ = std::async(std::launch::async,
                       [theirs = ends[1], name = std::move(name), options = std::move(options)] {
                         // Closing it tells the test that the child is gone.
                         const Owned<int, close> end(theirs);
                         return run_child_with_input(end, name, options);
                       });
}

ConnectedChild::~ConnectedChild() {
  end_input();
  if (joinable()) ending_.wait();
  close(socket_);
}

void ConnectedChild::end_input() const { shutdown(socket_, SHUT_WR); }

}  // namespace hip_test
