#include "isa/disassembler.hh"

#include <amd_comgr/amd_comgr.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <mutex>

namespace emulator::isa {
namespace {

struct Request {
  std::span<const std::byte> code;
  std::string text;
};

std::uint64_t read_code(std::uint64_t from, char* to, std::uint64_t size, void* request) {
  const auto code = static_cast<Request*>(request)->code;
  if (from >= code.size()) return 0;
  size = std::min<std::uint64_t>(size, code.size() - from);
  std::memcpy(to, code.data() + from, size);
  return size;
}

void keep_text(const char* text, void* request) { static_cast<Request*>(request)->text = text; }

void ignore_address(std::uint64_t /*address*/, void* /*request*/) {}

std::string trim(const std::string& text) {
  const auto begin = text.find_first_not_of(" \t");
  if (begin == std::string::npos) return "";
  return text.substr(begin, text.find_last_not_of(" \t\n") - begin + 1);
}

}  // namespace

std::optional<Disassembly> disassemble(const Gpu& gpu, std::span<const std::byte> code) {
  static std::mutex mutex;
  // Never destroyed: waves may still run while the process exits.
  static auto& disassemblers = *new std::map<std::string_view, amd_comgr_disassembly_info_t>;
  const std::scoped_lock lock(mutex);
  if (!disassemblers.contains(gpu.isa_name)) {
    amd_comgr_disassembly_info_t created;
    if (amd_comgr_create_disassembly_info(std::string(gpu.isa_name).c_str(), read_code, keep_text,
                                          ignore_address, &created) != AMD_COMGR_STATUS_SUCCESS) {
      return std::nullopt;
    }
    disassemblers[gpu.isa_name] = created;
  }
  Request request{code, ""};
  std::uint64_t size = 0;
  if (amd_comgr_disassemble_instruction(disassemblers[gpu.isa_name], 0, &request, &size) !=
      AMD_COMGR_STATUS_SUCCESS) {
    return std::nullopt;
  }
  return Disassembly{trim(request.text), static_cast<std::uint32_t>(size)};
}

}  // namespace emulator::isa
