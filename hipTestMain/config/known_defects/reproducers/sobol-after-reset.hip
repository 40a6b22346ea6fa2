// Flags: -O2 -lrocrand
// With no generator alive, a device reset is harmless: the process ends with status 0.
#include <rocrand/rocrand.h>
#include <sys/wait.h>
#include <unistd.h>

#include "prelude.hh"

int main() {
  // It does not abort on every run.
  for (int attempt = 0; attempt < 20; ++attempt) {
    if (fork() == 0) {
      rocrand_generator generator;
      MUST(rocrand_create_generator(&generator, ROCRAND_RNG_QUASI_SOBOL32));
      MUST(rocrand_destroy_generator(generator));
      MUST(hipDeviceReset());
      return 0;
    }
    int status = 0;
    wait(&status);
    if (WIFSIGNALED(status)) return verdict(false);
    if (status != 0) return WEXITSTATUS(status);
  }
  return verdict(true);
}
