#include "binary.hpp"

#include <cstring>
#include <optional>

#include "environment.hpp"
#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

// Reads numbers from a file, and remembers whether all that it was asked about is there.
class BinaryReader {
 public:
  explicit BinaryReader(std::string_view code) : code_(code) {}

  bool has(std::uint64_t offset, std::uint64_t size) {
    is_whole = is_whole && offset <= code_.size() && size <= code_.size() - offset;
    return is_whole;
  }

  template <typename Number>
  std::uint64_t at(std::uint64_t offset) {
    Number number = 0;
    if (has(offset, sizeof number)) std::memcpy(&number, code_.data() + offset, sizeof number);
    return number;
  }

  bool is_whole = true;

 private:
  std::string_view code_;
};

// The offsets are those of the 64-bit ELF header and its two tables.
bool is_whole_elf(BinaryReader file) {
  constexpr std::uint64_t takes_no_room = 8;  // SHT_NOBITS
  const std::uint64_t segment_size = file.at<std::uint16_t>(54);
  file.has(file.at<std::uint64_t>(32), segment_size * file.at<std::uint16_t>(56));
  const std::uint64_t section_size = file.at<std::uint16_t>(58);
  std::uint64_t section = file.at<std::uint64_t>(40);
  for (auto left = file.at<std::uint16_t>(60); left != 0 && file.has(section, section_size);
       --left) {
    const std::uint64_t type = file.at<std::uint32_t>(section + 4);
    // NVIDIA has types of its own for shared and global memory, which take no room either.
    if (type != takes_no_room && type < 0x70000000) {
      file.has(file.at<std::uint64_t>(section + 24), file.at<std::uint64_t>(section + 32));
    }
    section += section_size;
  }
  return file.is_whole;
}

bool is_whole_fatbin(BinaryReader file) {
  return file.has(file.at<std::uint16_t>(6), file.at<std::uint64_t>(8));
}

// After the count, each entry has its code's offset and size, and its target's name.
bool is_whole_bundle(BinaryReader file) {
  std::uint64_t entry = 32;
  for (auto left = file.at<std::uint64_t>(24); left != 0 && file.is_whole; --left) {
    file.has(file.at<std::uint64_t>(entry), file.at<std::uint64_t>(entry + 8));
    const std::uint64_t name_size = file.at<std::uint64_t>(entry + 16);
    file.has(entry + 24, name_size);
    entry += 24 + name_size;
  }
  return file.is_whole;
}

// The first version does not give its size.
bool is_whole_compressed_bundle(BinaryReader file) {
  const std::uint64_t version = file.at<std::uint16_t>(4);
  return version == 1 ||
         file.has(0, version == 2 ? file.at<std::uint32_t>(8) : file.at<std::uint64_t>(8));
}

// Each instruction starts with its opcode and its length in words.
bool is_whole_spirv(BinaryReader file, std::size_t size) {
  constexpr std::uint64_t function_end = 56;
  std::uint64_t opcode = 0;
  for (std::uint64_t offset = 20, length = 1; offset < size && length != 0; offset += length) {
    opcode = file.at<std::uint16_t>(offset);
    length = 4 * file.at<std::uint16_t>(offset + 2);
    file.is_whole = file.has(offset, length) && length != 0;
  }
  return file.is_whole && opcode == function_end;
}

struct Format {
  const char* name;
  std::optional<Backend> backend;
  bool is_whole;
};

Format format_of(std::string_view code) {
  const auto starts = [&](std::string_view magic) { return code.substr(0, magic.size()) == magic; };
  const BinaryReader file(code);
  if (starts("\177ELF")) {
    constexpr std::uint64_t cuda_machine = 190;
    constexpr std::uint64_t amdgpu_machine = 224;
    const std::uint64_t machine = BinaryReader(code).at<std::uint16_t>(18);
    if (machine == cuda_machine) return {"a CUBIN", Backend::cuda, is_whole_elf(file)};
    if (machine == amdgpu_machine) return {"an AMD code object", Backend::hip, is_whole_elf(file)};
  }
  if (starts("\x50\xED\x55\xBA")) return {"a fatbin", Backend::cuda, is_whole_fatbin(file)};
  if (starts("__CLANG_OFFLOAD_BUNDLE__")) return {"a bundle", Backend::hip, is_whole_bundle(file)};
  if (starts("CCOB")) return {"a bundle", Backend::hip, is_whole_compressed_bundle(file)};
  if (is_spirv(code)) return {"SPIR-V", Backend::opencl, is_whole_spirv(file, code.size())};
  const std::string_view text = code.substr(0, code.find('\0'));
  if (text.find(".version") != std::string_view::npos &&
      text.find(".target") != std::string_view::npos)
    return {"PTX", Backend::cuda, true};
  return {code.empty() ? "empty" : "of no known format", std::nullopt, true};
}

}  // namespace

bool is_spirv(std::string_view code) { return code.substr(0, 4) == "\x03\x02\x23\x07"; }

std::string checked_binary(const Device& device, const std::string& name, std::string_view code) {
  const Format format = format_of(code);
  // OpenCL's drivers have formats of their own, which they check.
  if (code.empty() || (device.backend != Backend::opencl && format.backend != device.backend)) {
    throw_misuse({"\"", name, "\" is ", format.name, ", and ", device, " takes ",
                  device.backend == Backend::cuda  ? "PTX, a CUBIN or a fatbin"
                  : device.backend == Backend::hip ? "an AMD code object or a bundle of them"
                                                   : "SPIR-V or a binary of its own"});
  }
  if (!format.is_whole) throw_misuse({"\"", name, "\" is ", format.name, " that is cut short"});
  return std::string(without_byte_order_mark(code));
}

}  // namespace gpushim::compute::detail
