// Variables that both the host and the device can name.
#include <dlfcn.h>

#include <algorithm>
#include <hip_test/test.hh>
#include <stdexcept>

using namespace hip_test;

namespace {

template <class Function>
Function* from_library(const char* name) {
  void* library = dlopen(MANAGED_LIBRARY, RTLD_NOW);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) throw std::runtime_error(dlerror());
  return reinterpret_cast<Function*>(function);
}

}  // namespace

TEST_CASE("Unit_managed_variable_on_both_sides", "[kernel]") {
  cite(docs::language_extensions, "__managed__");
  require(Capability::managed_memory);
  std::vector<unsigned> values = Random().bits<unsigned>(100);
  const Output<double> initial(1);
  unsigned* table = from_library<unsigned*()>("managed_table_on_host")();
  std::ranges::copy(values, table);
  for (unsigned& value : values) value *= 3;

  from_library<void(double*)>("launch_scale_managed")(initial.data());
  HIP_CHECK(hipDeviceSynchronize());

  CHECK_THAT(on_host(std::vector(table, table + values.size())), Equals(values).about("a __managed__ array"));
  CHECK_THAT(initial, Equals(std::vector{0.3}).about("a __managed__ initialiser"));
}
