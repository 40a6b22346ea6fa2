#pragma once

#include <hip/hip_runtime.h>

namespace emulator_test {

__global__ void store(int* target, int value);
__global__ void increment(int* values);
__global__ void reverse_bits(unsigned* values);
__global__ void release(int* flag);
__global__ void wait_and_answer(int* flag, int* answer);
// The blocks of the grid meet in `arrived`, and each writes how many it saw there.
__global__ void meet(int* arrived, int* seen);
// Each thread writes its index, waits for the grid, and reads its mirror image's.
__global__ void mirror_across_grid(int* scratch, int* mirrored);
__global__ void count_visits(int* visits);
__global__ void take_tickets(int* next, int* tickets);
__global__ void read_uninitialised_variable(int* value);
__global__ void sum_through_heap(int* sums);
__global__ void print_thread_index();
__global__ void assert_positive(int value);
__global__ void trap();
__global__ void weigh_preloaded(long long* sums, char small, int middle, long long large);
// Has one instruction that is not modelled.
__global__ void leave_trap_handler();

}  // namespace emulator_test
