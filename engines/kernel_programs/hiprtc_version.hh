// The version of hipRTC's compiler. hiprtcVersion gives only that of the library.
#pragma once

#include <hip/hiprtc.h>

#include <hip_test/handles.hh>
#include <hip_test/hiprtc_compiler.hh>
#include <hip_test/platform.hh>
#include <stdexcept>
#include <string_view>

namespace hip_test::kernels {

inline hiprtcResult destroy_program(hiprtcProgram program) {
  return hiprtcDestroyProgram(&program);
}

// It is read from an error message, which spares the compiler all its later work.
inline std::string ask_hiprtc_compiler_version() {
  constexpr const char* source = R"(
#define TEXT(x) #x
#define VERSION(major, minor, patch) "<<" TEXT(major) "." TEXT(minor) "." TEXT(patch) ">>"
static_assert(false, "built by " VERSION(__clang_major__, __clang_minor__, __clang_patchlevel__));
)";
  constexpr std::string_view before = "built by <<", after = ">>";
  Owned<hiprtcProgram, destroy_program> program;
  std::string log;
  std::size_t size = 0;
  if (hiprtcCreateProgram(program.out(), source, "version.hip", 0, nullptr, nullptr) ==
          HIPRTC_SUCCESS &&
      hiprtcCompileProgram(program, 0, nullptr) != HIPRTC_SUCCESS &&
      hiprtcGetProgramLogSize(program, &size) == HIPRTC_SUCCESS && size != 0) {
    log.resize(size);
    static_cast<void>(hiprtcGetProgramLog(program, log.data()));
  }
  const std::size_t at = log.find(before);
  if (at == std::string::npos)
    throw std::runtime_error("hipRTC does not tell its compiler's version:\n" + log);
  log.erase(0, at + before.size());
  return log.substr(0, log.find(after));
}

// For each test whose kernels hipRTC builds. NVRTC comes with nvcc, and has its version.
inline void note_use_of_hiprtc() {
  if (!on_amd) return;
  static const std::string version = ask_hiprtc_compiler_version();
  record_hiprtc_compiler(version);
}

}  // namespace hip_test::kernels
