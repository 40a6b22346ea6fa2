// Generated aggregates through calls, returns and kernel arguments. Every member that was given a
// value must still have it.
#include <hip_test/test.hh>
#include <kernel_programs/type.hh>

#include "probe.hh"
#include "shapes.hh"

using namespace hip_test;
using namespace hip_test::language;
using kernels::Optimisation;
using kernels::Words;

namespace {

constexpr std::size_t threads = 8;
constexpr std::size_t argument_words = 4096 / 8;

// fill(x, in) gives each leaf its input, and drain(x, out) writes each leaf out.
constexpr std::string_view functions = R"(
typedef unsigned long long u64;
#define APART __device__ __attribute__((noinline))
template <class T> APART T made(const u64* in) { T x; fill(x, in); return x; }
template <class T> APART void taken(T x, u64* out) { drain(x, out); }
template <class T> APART void taken_last(double4 a, double4 b, double4 c, char d, T x, u64* out) { drain(x, out); }
template <class T> __device__ inline T inlined(T x) { return x; }
template <class F> APART void invoked(F f) { f(); }
)";

struct Route {
  std::string_view name;
  std::string_view statements;  // x is filled
};

constexpr Route routes[] = {
    {"returned", "drain(made<T>(in), out);"},
    {"passed", "taken(x, out);"},
    {"passed after other arguments", "taken_last(double4{}, double4{}, double4{}, 1, x, out);"},
    {"through an inlined function", "drain(inlined(x), out);"},
    {"captured by a lambda", "invoked([x, out] { drain(x, out); });"},
};

std::string source_of(const Aggregate& shape) {
  std::string fill, drain, calls;
  for (std::size_t i = 0; const Leaf& leaf : shape.leaves) {
    fill += fmt::format(" x{} = ({})in[{}];", leaf.path, leaf.type, i);
    drain += fmt::format(" out[{}] = (u64)x{};", i++, leaf.path);
  }
  for (const Route& route : routes)
    calls += fmt::format("  {} out += {};\n", route.statements, shape.leaves.size());
  return fmt::format(R"({1}__device__ void fill({0}& x, const u64* in) {{{2} }}
__device__ void drain(const {0}& x, u64* out) {{{3} }}
extern "C" __global__ void call_{0}(const u64* in, u64* out) {{
  typedef {0} T; T x;
  in += threadIdx.x * {4}; out += threadIdx.x * {4} * {5};
  fill(x, in);
{6}}}
extern "C" __global__ void store_{0}(const u64* in, u64* out) {{ fill(*({0}*)out, in); }}
extern "C" __global__ void receive_{0}(const u64*, u64* out, {7} x) {{ {8} }}
)",
                     shape.name, shape.definitions, fill, drain, shape.leaves.size(),
                     std::size(routes), calls, shape.is_trivially_copyable ? shape.name : "char",
                     shape.is_trivially_copyable ? "drain(x, out);" : "");
}

Subject subject_of(const Aggregate& shape, std::string_view route, Optimisation optimisation) {
  return Subject::of("aggregate", "an {}")
      .with("union", shape.has_union ? "yes" : "no", shape.has_union ? " with a union" : "")
      .with("packed", shape.has_packed_class ? "yes" : "no", "")
      .with("route", route)
      .with("opt", name_of(optimisation), ", at -{}");
}

void check_leaves(const Aggregate& shape, const Subject& subject,
                  std::span<const std::uint64_t> got, std::span<const std::uint64_t> given) {
  Tally tally(subject);
  for (std::size_t i = 0; i < given.size(); ++i) {
    tally.expect(got[i] == given[i], [&] {
      return fmt::format("{}{} is {:#x}, and was {:#x}, in\n{}", shape.name, shape.leaves[i].path,
                         got[i], given[i], shape.definitions);
    });
  }
  CHECK_THAT(tally, AllRight());
}

// The shapes of one compilation.
struct Batch {
  std::vector<Aggregate> shapes;
  kernels::Job job;
  std::vector<kernels::JobResult> attempts;
};

Batch batch_of(std::uint64_t first, std::size_t count, Optimisation optimisation) {
  Random random("values", first);
  std::vector<Aggregate> shapes;
  kernels::Job job{std::string(functions), kernels::options_for(optimisation)};
  while (shapes.size() < count) {
    const Aggregate& shape = shapes.emplace_back(generate_aggregate(first + shapes.size()));
    const std::size_t leaves = shape.leaves.size();
    Words values(threads * leaves);
    for (std::size_t i = 0; i < values.size(); ++i)
      values[i] = random() & kernels::ones(shape.leaves[i % leaves].bits);
    job.source += source_of(shape);
    job.launches.push_back(
        {"call_" + shape.name, threads, values, values.size() * std::size(routes)});
    job.launches.push_back({"store_" + shape.name, 1, values, argument_words});
    job.launches.push_back({"receive_" + shape.name, 1, values, leaves});
  }
  return {shapes, job};
}

void check_batch(const Batch& batch, Optimisation optimisation) {
  const auto& [shapes, job, attempts] = batch;
  const std::vector<Words> outputs = outputs_of(
      attempts, job.launches.size(), Subject::of("hipRTC").with("opt", name_of(optimisation)),
      [&](std::size_t launch) {
        return subject_of(batch.shapes[launch / 3],
                          launch % 3 == 0 ? "in calls" : "as a kernel's argument", optimisation);
      });

  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const Aggregate& shape = shapes[i];
    const std::size_t leaves = shape.leaves.size();
    const std::span<const std::uint64_t> given = job.launches[3 * i].inputs,
                                         called = outputs[3 * i];
    for (std::size_t part = 0; part < called.size() / leaves; ++part) {
      check_leaves(shape, subject_of(shape, routes[part % std::size(routes)].name, optimisation),
                   called.subspan(part * leaves, leaves),
                   given.subspan(part / std::size(routes) * leaves, leaves));
    }
    if (shape.is_trivially_copyable && !outputs[3 * i + 1].empty() && !outputs[3 * i + 2].empty()) {
      check_leaves(shape, subject_of(shape, "as a kernel's argument", optimisation),
                   outputs[3 * i + 2], given.first(leaves));
    }
  }
}

// The fixed shapes have the numbers from `first` on. The others follow from the seed.
void check_aggregates(Optimisation optimisation, std::uint64_t first, std::size_t fixed) {
  cite(docs::kernel_language, "Classes");
  cite(docs::cxx, "[class.copy.ctor]");
  // After a kernel has crashed, NVIDIA's driver compiles all of its batch again.
  constexpr std::size_t together = 10;
  std::vector batches{batch_of(first, fixed, optimisation)};
  Random random;
  for (int i = 0; i < by_level(0, 20, 100); ++i)
    batches.push_back(batch_of(random() >> 16, together, optimisation));

  kernels::jobs_in_parallel(batches.size(),
                            [&](std::size_t i) { batches[i].attempts = run_all(batches[i].job); });
  kernels::end_idle_workers();

  for (const Batch& batch : batches) check_batch(batch, optimisation);
}

}  // namespace

TEST_CASE("Unit_aggregates_ByValue_O0", "[language]") {
  require(Capability::hostcall);
  check_aggregates(Optimisation::O0, 0, 8);
}

TEST_CASE("Unit_aggregates_ByValue_O3", "[language]") {
  check_aggregates(Optimisation::O3, 25, 12);
}
