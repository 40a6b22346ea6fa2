// An AMDGPU shared object, loaded into memory that the GPUs can reach.
#pragma once

#include <map>
#include <string>

#include "address_space.hh"

namespace emulator::hsa {

struct Symbol {
  std::string name;
  std::uint64_t address = 0;
  std::uint64_t size = 0;
  bool constant = false;
  hsa_agent_t agent{};

  // A kernel is known by its descriptor.
  [[nodiscard]] bool is_kernel() const { return name.ends_with(".kd"); }
};

using Definitions = std::map<std::string, std::uint64_t, std::less<>>;

struct LoadError {
  hsa_status_t status;
};

class CodeObject {
 public:
  // `external` gives the addresses of the variables that it only declares. Throws LoadError.
  static std::shared_ptr<CodeObject> load(std::span<const char> file, const Agent& agent,
                                          const Definitions& external);
  ~CodeObject();

  [[nodiscard]] std::uint64_t base() const { return memory_.begin(); }
  [[nodiscard]] std::uint64_t size() const { return memory_.size(); }
  [[nodiscard]] isa::Program& program() { return program_; }
  [[nodiscard]] std::string kernel_name(std::uint64_t descriptor) const;

  std::map<std::string, Symbol, std::less<>> symbols;
  hsa_executable_t executable{};

 private:
  CodeObject(std::uint64_t size, const Agent& agent);

  SharedPages memory_;
  isa::Program program_;
};

// Null if no loaded code object contains `address`.
std::shared_ptr<CodeObject> find_code_object(std::uint64_t address);

}  // namespace emulator::hsa
