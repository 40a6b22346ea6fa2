#pragma once

#include <string>
#include <vector>

namespace hip_test::detail {

// The failures on worker threads of a test that never reached HIP_CHECK_THREAD_FINALIZE.
std::vector<std::string> take_unjudged_failures();

}  // namespace hip_test::detail
