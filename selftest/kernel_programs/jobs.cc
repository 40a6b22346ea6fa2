// Jobs share processes, and must not notice.
#include <catch2/matchers/catch_matchers_string.hpp>
#include <hip_test/test.hh>
#include <kernel_programs/hiprtc_version.hh>
#include <kernel_programs/job.hh>

namespace hip_test::kernels {
namespace {

using Catch::Matchers::ContainsSubstring;

JobResult run_statement(const std::string& statement) {
  return run_job({.source = fmt::format(R"(
typedef unsigned long long u64;
__device__ u64 counter;
extern "C" __global__ void kernel(const u64* in, u64* out) {{ {}; }})",
                                        statement),
                  .options = options_for(Optimisation::O3),
                  .launches = {{.kernel = "kernel", .inputs = {7}, .output_count = 1}}});
}

void check_a_good_job() {
  const JobResult result = run_statement("out[0] = counter += in[0]");
  CHECK_FALSE(result.trouble);
  CHECK(result.outputs == std::vector<Words>{{7}});
}

TEST_CASE("Each job has its own variables") {
  check_a_good_job();
  check_a_good_job();
  end_idle_workers();
  check_a_good_job();
}

TEST_CASE("hipRTC tells the version of its compiler") {
  if (!on_amd) skip_for_lack_of("clang");
  const JobResult result = run_statement("out[0] = __clang_major__");
  CHECK_THAT(ask_hiprtc_compiler_version(),
             Catch::Matchers::Matches(fmt::format(R"({}\.\d+\.\d+)", result.outputs.at(0).at(0))));
}

TEST_CASE("A job that does not build has its log, and does not harm the next") {
  check_a_good_job();
  const JobResult result = run_statement("undeclared()");
  CHECK(result.trouble.value().kind == FindingKind::does_not_build);
  CHECK_THAT(result.log, ContainsSubstring("undeclared"));
  check_a_good_job();
}

}  // namespace
}  // namespace hip_test::kernels
