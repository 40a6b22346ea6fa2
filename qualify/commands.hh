// The commands of hip-cts. Each returns the exit status, and throws if it cannot do its work.
#pragma once

#include <string>

#include "results/results.hh"

namespace qualify {

struct RunOptions {
  Settings settings;
  bool settings_given = false;  // if not, --resume takes those of the earlier run
  std::string out = "results";
  bool resume = false;
  // 0 stands for the default of each of these.
  unsigned jobs = 0;
  double memory_gib = 0;
  double timeout_seconds = 0;
};

struct VerifyOptions {
  std::string directory;
  std::string must_pass;  // empty: the suite's list
  bool release = false;
};

enum class ListFormat { table, names, tags };

// `suite` is the prefix of a build or an installation; empty for the one that holds this program.
int run_command(const std::string& suite, RunOptions options);
int list_command(const std::string& suite, const Strings& specs, ListFormat format);
int emulate_command(const std::string& suite, EmulatorSettings emulator, bool if_no_gpu,
                    const Strings& program);
int verify_command(const std::string& suite, const VerifyOptions& options);
int must_pass_command(const std::string& suite, bool update);
int diff_command(const std::string& old_directory, const std::string& new_directory);
int merge_command(const std::string& out, const Strings& directories);
int defects_command(const std::string& directory);

}  // namespace qualify
