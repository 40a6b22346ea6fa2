// A kernel on its way through the GPU.
#pragma once

#include "queue.hh"

namespace emulator::hsa {

// The job that runs `packet`, which has this index in its queue, and then completes it.
std::shared_ptr<Job> make_launch(std::shared_ptr<Queue> queue, std::uint64_t index,
                                 const hsa_kernel_dispatch_packet_t& packet);

}  // namespace emulator::hsa
