#pragma once

namespace emulator::hsa {

// Takes over three of libamdhip64's calls to the C library.
// - munmap: a driver learns from the kernel that managed memory is gone.
// - sched_yield: a host that spins takes a core from the GPU.
// - dlsym: ROCm 7 asks comgr's table of GPUs, not the device, whether it has images.
void hook_hip_runtime();

}  // namespace emulator::hsa
