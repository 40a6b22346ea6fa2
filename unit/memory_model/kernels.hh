// The kernels of the memory-model tests.
#pragma once

#include "litmus.hh"

namespace memory_model {

enum class Barrier { plain, count, all, any };

// lanes::relay in each block, through shared memory where `slots` is null.
using RelayKernel = void (*)(Barrier barrier, unsigned* slots, unsigned* values);
RelayKernel relay_kernel();

// One barrier for each round, back to back. Both arrays are indexed by round, then thread.
using VoteKernel = void (*)(Barrier barrier, unsigned rounds, const int* predicates, int* results);
VoteKernel vote_kernel();

// Each block posts its values, fences and takes a ticket. The last one then copies all of them.
using GatherKernel = void (*)(Scope scope, const unsigned* values, unsigned* posted,
                              unsigned* tickets, unsigned* copies);
GatherKernel gather_kernel();

inline constexpr unsigned turns_with_lock = 8;

// One thread of each warp takes a lock several times, and counts its turn with plain accesses.
// `locks` and `counters` have one element for the grid, or at block scope one for each block.
using LockKernel = void (*)(Scope scope, unsigned* locks, unsigned* counters, unsigned* turns);
LockKernel lock_kernel();

// In pinned memory. The two sides take turns, and each sends back the other's words plus one.
struct Mailbox {
  static constexpr unsigned length = 256;

  unsigned sent_by_host;
  unsigned sent_by_device;
  unsigned words[length];
};

using EchoKernel = void (*)(Mailbox* mailbox, unsigned rounds);
EchoKernel echo_kernel();

using LitmusKernel = void (*)(Litmus litmus);
LitmusKernel litmus_kernel(Pattern pattern, Scope scope, bool weakened);

}  // namespace memory_model
