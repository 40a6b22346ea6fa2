// Every function of the host API, at any size and alignment.
#include <hip_test/test.hh>
#include <map>
#include <string_view>

#include <rng/generator.hh>

using namespace hip_test;
using namespace rng;

namespace {

// The ends of an output that is not aligned are written apart from the rest.
void check_short_outputs(Generator& generator, const Distribution& distribution) {
  Random random(distribution.parameters(), distribution.size);
  for (int i = by_level(1, 4, 16); i > 0; --i) {
    const Sample sample = generator.sample(distribution, 1 + random.below(6), random.below(8));
    check_distribution(sample.subject.with("output", "short"), generator.engine(), distribution,
                       sample.values);
  }
}

// For each value of two calls, the first value at which the same `window` bytes begin.
std::vector<std::size_t> first_occurrences(const Sample& one, const Sample& next,
                                           std::size_t window) {
  std::string bytes;
  for (const Snapshot* values : {&one.values, &next.values}) {
    bytes.append(reinterpret_cast<const char*>(values->bytes.data()), values->bytes.size());
  }
  std::map<std::string_view, std::size_t> seen;
  std::vector<std::size_t> firsts;
  for (std::size_t at = 0; at + window <= bytes.size(); at += one.values.type.size) {
    const std::string_view part = std::string_view(bytes).substr(at, window);
    firsts.push_back(seen.try_emplace(part, firsts.size()).first->second);
  }
  return firsts;
}

// A window holds 31 random bits or more, so it may recur by chance, but not twice at the same
// places.
void check_nothing_is_used_twice(Generator& generator, const Distribution& distribution) {
  constexpr std::size_t count = 100;
  const std::size_t window = distribution.law == Law::bits && distribution.size < 8 ? 4 : 8;
  const auto draw = [&] { return generator.sample(distribution, count, 1); };
  const std::array calls{draw(), draw(), draw()};
  const std::vector firsts = first_occurrences(calls[0], calls[1], window);
  const std::vector later_firsts = first_occurrences(calls[1], calls[2], window);

  Tally within(calls[0].subject.with("property", "repeats in a misaligned call"));
  Tally across(calls[0].subject.with("property", "call after a misaligned one"));
  for (std::size_t i = 0; i < firsts.size(); ++i) {
    const bool repeats = firsts[i] != i && firsts[i] == later_firsts[i];
    const auto describe = [&] {
      return fmt::format("the {} bytes from value {} are those from value {}", window, i,
                         firsts[i]);
    };
    if (i < count) {
      within.expect(!repeats, describe);
    } else {
      across.expect(!repeats || firsts[i] >= count, describe);
    }
  }
  CHECK_THAT(within, AllRight());
  CHECK_THAT(across, AllRight());
}

void check_every_function(Generator& generator, std::size_t count, const CallSite& site = {}) {
  const CalledFrom caller(site);
  const Engine& engine = generator.engine();
  generator.start(Random()());
  for (const Distribution& distribution : host_distributions(engine)) {
    const Sample sample = generator.sample(distribution, count, 1);
    check_distribution(sample.subject, engine, distribution, sample.values);
    if (distribution.law == Law::normal || distribution.size <= 2) {
      check_short_outputs(generator, distribution);
    }
    const bool comes_in_pairs = distribution.law == Law::normal && distribution.size == 4;
    if ((distribution.law == Law::bits || comes_in_pairs) && !engine.is_quasi()) {
      check_nothing_is_used_twice(generator, distribution);
    }
  }

  const RawBuffer untouched = generator.output(bits_of(engine), 4);
  const char* function = must(generator.generate(bits_of(engine), untouched.address(), 0));
  generator.stream().synchronize();
  CHECK_THAT(untouched, Untouched().about(Subject::of(function).with("output", "no values")));
}

}  // namespace

RNG_TEST_EACH_ENGINE(Unit_rand_generate_distributions) {
  cite_header("the generate functions");
  Generator generator(engine);
  check_every_function(generator, by_level(12'563, 140'001, 300'001));
}

// Seeding MT19937 on the host takes minutes.
RNG_TEST_EACH_ENGINE(Unit_rand_host_generator_distributions,
                     [](const Engine& engine) { return engine.kind != Kind::mt19937; }) {
  cite_header("create_generator_host");
  Generator generator(engine, Api::native, Place::host);
  check_every_function(generator, 12'563);
}

TEST_CASE("Unit_hiprandGenerate_agrees_with_rocrand", "[rng]") {
  cite_header("hiprand.h");
  if (on_nvidia) skip("hipRAND's library for NVIDIA is not used");
  for (const Kind kind : {Kind::philox4x32, Kind::scrambled_sobol64}) {
    Generator wrapped(engine(kind), Api::hiprand);
    Generator native(engine(kind));
    wrapped.start(Random()());
    native.start(Random()());
    for (const Distribution& distribution : host_distributions(engine(kind))) {
      const Sample sample = wrapped.sample(distribution, 101);
      CHECK_THAT(on_host(sample.values),
                 EqualsBits(native.sample(distribution, 101).values).about(sample.subject));
    }
  }
}
