#include "process.hh"

#include <sys/socket.h>
#include <unistd.h>

#include <catch2/internal/catch_test_failure_exception.hpp>
#include <cerrno>
#include <csignal>
#include <optional>
#include <stdexcept>

namespace hip_test::ipc {
namespace {

// Both processes run one executable, at different addresses: so a function travels as its distance
// from this one.
Message echo(const Message& message) { return message; }

std::uintptr_t origin() { return reinterpret_cast<std::uintptr_t>(&echo); }

struct Header {
  std::uintptr_t body;
  std::size_t size;
};

struct Envelope {
  Process::Body body;
  Message message;
};

// A header with room for one descriptor.
struct Packet {
  Header header{};
  iovec part{&header, sizeof header};
  alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
  msghdr parts{nullptr, 0, &part, 1, control, sizeof control, 0};
};

template <class Call>
ssize_t uninterrupted(Call call) {
  for (;;) {
    const ssize_t count = call();
    if (count >= 0 || errno != EINTR) return count;
  }
}

// Says whether transfer(offset, rest) got through all `size` bytes.
template <class Transfer>
bool transfer_all(std::size_t size, Transfer transfer) {
  for (std::size_t done = 0; done < size;) {
    const ssize_t count = uninterrupted([&] { return transfer(done, size - done); });
    if (count <= 0) return false;
    done += count;
  }
  return true;
}

bool send_to(int socket, Process::Body body, const Message& message) {
  Packet packet;
  packet.header = {reinterpret_cast<std::uintptr_t>(body) - origin(), message.bytes.size()};
  if (message.descriptor < 0) {
    packet.parts.msg_controllen = 0;
  } else {
    cmsghdr* rights = CMSG_FIRSTHDR(&packet.parts);
    rights->cmsg_len = CMSG_LEN(sizeof(int));
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(rights), &message.descriptor, sizeof(int));
  }
  const ssize_t sent = uninterrupted([&] { return sendmsg(socket, &packet.parts, MSG_NOSIGNAL); });
  if (message.descriptor >= 0) close(message.descriptor);
  return sent == sizeof(Header) &&
         transfer_all(message.bytes.size(), [&](std::size_t offset, std::size_t rest) {
           return send(socket, &message.bytes[offset], rest, MSG_NOSIGNAL);
         });
}

// Gives nothing once the other end is closed.
std::optional<Envelope> receive_from(int socket) {
  Packet packet;
  constexpr int flags = MSG_WAITALL | MSG_CMSG_CLOEXEC;
  if (uninterrupted([&] { return recvmsg(socket, &packet.parts, flags); }) != sizeof(Header)) {
    return std::nullopt;
  }
  Message message{Bytes(packet.header.size)};
  if (const cmsghdr* rights = CMSG_FIRSTHDR(&packet.parts)) {
    std::memcpy(&message.descriptor, CMSG_DATA(rights), sizeof(int));
  }
  const bool whole = transfer_all(message.bytes.size(), [&](std::size_t offset, std::size_t rest) {
    return recv(socket, &message.bytes[offset], rest, 0);
  });
  if (!whole) return std::nullopt;
  return Envelope{reinterpret_cast<Process::Body>(origin() + packet.header.body),
                  std::move(message)};
}

}  // namespace

HIP_TEST_CHILD(peer) {
  // On NVIDIA the driver-style functions need the context that this makes.
  HIPCHECK(hipSetDevice(0));
  while (const std::optional<Envelope> request = receive_from(STDIN_FILENO)) {
    send_to(STDIN_FILENO, echo, request->body(request->message));
  }
}

// It lasts as long as its test, on a GPU that other tests may be using.
Peer::Peer() : child_("peer", SOCK_STREAM, {.timeout_seconds = by_level(120, 300, 600)}) {
  Peer::invoke(echo, {});
}

Peer::~Peer() {
  if (child_.joinable()) exit();
}

Message Peer::invoke(Body body, const Message& input) {
  if (send_to(child_.socket(), body, input)) {
    if (std::optional<Envelope> reply = receive_from(child_.socket()))
      return std::move(reply->message);
  }
  // Another thread leaves the report to the next call of the test's.
  if (!child_.joinable() || std::this_thread::get_id() != test_thread_) {
    throw std::runtime_error("the peer has ended");
  }
  report(child_.join());
  throw Catch::TestFailureException{};
}

void Peer::exit() {
  child_.end_input();
  const ChildResult ending = child_.join();
  if (ending.status != 0) report(ending);
}

void Peer::kill() {
  send_to(child_.socket(), [](const Message&) { return Message::of(std::raise(SIGKILL)); }, {});
  const ChildResult ending = child_.join();
  if (ending.status != 128 + SIGKILL) report(ending);
}

void Peer::report(const ChildResult& ending) const {
  report_finding(Subject::of("peer"), mismatch_of(ending),
                 ending.timed_out ? "the peer hung"
                                  : fmt::format("the peer ended with status {}: {}{}",
                                                ending.status, ending.err, ending.out));
}

int hand_over(Process& from, int descriptor, Process& to) {
  const Message in_transit = from.invoke(
      [](const Message& sent) { return Message{{}, sent.as<int>()}; }, Message::of(descriptor));
  return to.invoke([](const Message& sent) { return Message::of(sent.descriptor); }, in_transit)
      .as<int>();
}

void in_both_directions(Peer& peer, const std::function<void(Process&, Process&)>& test) {
  Process own;
  for (const bool from_peer : {false, true}) {
    const InCase direction("exporter", from_peer ? "peer" : "test");
    test(from_peer ? peer : own, from_peer ? own : peer);
  }
}

}  // namespace hip_test::ipc
