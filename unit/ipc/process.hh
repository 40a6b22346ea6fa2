// The two processes of a test. Code for either is written in the test's body, as lambdas:
//
//   Peer peer;
//   const hipError_t status = peer.run([=] { return hipIpcCloseMemHandle(address); });
#pragma once

#include <cstring>
#include <functional>
#include <hip_test/child_input.hh>
#include <runtime_support/runtime_test.hh>
#include <thread>
#include <type_traits>
#include <utility>

namespace hip_test::ipc {

using Bytes = std::vector<std::uint8_t>;

struct Message {
  Bytes bytes;
  int descriptor = -1;  // moves to the process that gets the message

  template <class T>
  static Message of(const T& value) {
    static_assert(std::is_trivially_copy_constructible_v<T>);
    const auto* first = reinterpret_cast<const std::uint8_t*>(&value);
    return {Bytes(first, first + sizeof(T))};
  }

  // The value with which the bytes begin.
  template <class T>
  [[nodiscard]] const T& as() const {
    return *reinterpret_cast<const T*>(bytes.data());
  }
};

// A handle or an address of some process, which is released there with its scope.
template <class Handle>
class Resource {
 public:
  Resource(Handle handle, std::function<hipError_t()> release)
      : handle_(handle), release_(std::move(release)) {}
  Resource(Resource&& other) noexcept
      : handle_(other.handle_), release_(std::exchange(other.release_, nullptr)) {}
  ~Resource() {
    try {
      if (release_) static_cast<void>(release_());
    } catch (...) {  // NOLINT(bugprone-empty-catch): the peer has ended, which released it
    }
  }

  [[nodiscard]] Handle get() const { return handle_; }
  [[nodiscard]] hipError_t release() { return std::exchange(release_, nullptr)(); }

 private:
  Handle handle_;
  std::function<hipError_t()> release_;
};

// The test's own process. Peer is another.
class Process {
 public:
  using Body = Message (*)(const Message&);

  Process() = default;
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  virtual ~Process() = default;

  virtual Message invoke(Body body, const Message& input) { return body(input); }

  // `work` is copied byte for byte: it captures by value, and no address of another process. It
  // checks with HIP_MUST, whose failure ends the test.
  template <class Work>
  auto run(Work work) {
    using Result = decltype(work());
    if constexpr (std::is_void_v<Result>) {
      invoke([](const Message& sent) { return sent.as<Work>()(), Message{}; }, Message::of(work));
    } else {
      const Body body = [](const Message& sent) { return Message::of(sent.as<Work>()()); };
      return Result(invoke(body, Message::of(work)).template as<Result>());
    }
  }

  // Runs `create` now, and later `release` with its result.
  template <class Create, class Release>
  auto own(Create create, Release release) {
    const auto handle = run(create);
    return Resource(handle, [this, handle, release] {
      return run([handle, release] { return release(handle); });
    });
  }

  // Constructs an object of the harness, such as a Stream or a Gate, in this process.
  template <class T, class... Arguments>
  Resource<T*> make(Arguments... arguments) {
    return own([=] { return new T(arguments...); },
               [](T* object) {
                 delete object;
                 return hipSuccess;
               });
  }
};

// A child that runs what it is sent. The test fails if it ends in any way that was not asked for.
class Peer : public Process {
 public:
  Peer();
  ~Peer() override;

  Message invoke(Body body, const Message& input) override;

  // It returns from main with whatever it holds, and must end with status 0.
  void exit();
  void kill();

 private:
  void report(const ChildResult& ending) const;

  ConnectedChild child_;
  std::thread::id test_thread_ = std::this_thread::get_id();
};

// Gives the number that a descriptor of `from`, which is closed there, has in `to`.
int hand_over(Process& from, int descriptor, Process& to);

// Calls `test` with this process as the exporter, and then as the importer.
void in_both_directions(Peer& peer,
                        const std::function<void(Process& exporter, Process& importer)>& test);

}  // namespace hip_test::ipc
