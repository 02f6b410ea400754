#include "code_object.hpp"

#include <elf.h>

#include <map>
#include <nlohmann/json.hpp>

namespace amd_model {
namespace {

// The headers are at the start of the first segment, so a loaded image has them too.
std::span<const Elf64_Phdr> segments_of(const char* image) {
  const auto& header = *reinterpret_cast<const Elf64_Ehdr*>(image);
  return {reinterpret_cast<const Elf64_Phdr*>(image + header.e_phoff), header.e_phnum};
}

const Elf64_Phdr& segment_of(const char* image, Elf64_Word type) {
  for (const Elf64_Phdr& segment : segments_of(image)) {
    if (segment.p_type == type) return segment;
  }
  fault("a code object has no segment of type " + std::to_string(type));
}

// Hashes the instructions and their description, which neither loading nor the host changes.
// `start` says where each segment is.
std::size_t identity_of(const char* image, Elf64_Addr Elf64_Phdr::* start) {
  std::string bytes;
  for (const Elf64_Phdr& segment : segments_of(image)) {
    if (segment.p_type == PT_NOTE || (segment.p_flags & PF_X) != 0)
      bytes.append(image + segment.*start, segment.p_filesz);
  }
  return std::hash<std::string>()(bytes);
}

std::map<std::string, Elf64_Sym> symbols_of(const char* image) {
  std::map<Elf64_Sxword, const char*> tables;
  for (const auto* entry =
           reinterpret_cast<const Elf64_Dyn*>(image + segment_of(image, PT_DYNAMIC).p_vaddr);
       entry->d_tag != DT_NULL; ++entry) {
    tables[entry->d_tag] = image + entry->d_un.d_ptr;
  }
  const Elf64_Word count = reinterpret_cast<const Elf64_Word*>(tables.at(DT_HASH))[1];
  std::map<std::string, Elf64_Sym> symbols;
  for (const Elf64_Sym& symbol :
       std::span(reinterpret_cast<const Elf64_Sym*>(tables.at(DT_SYMTAB)), count)) {
    symbols[tables.at(DT_STRTAB) + symbol.st_name] = symbol;
  }
  return symbols;
}

// The compiler describes the kernels in the file's only note, in MessagePack.
nlohmann::json kernels_of(const char* image) {
  const char* start = image + segment_of(image, PT_NOTE).p_vaddr;
  const auto& note = *reinterpret_cast<const Elf64_Nhdr*>(start);
  const char* content = start + sizeof note + ((note.n_namesz + 3) & ~3U);
  return nlohmann::json::from_msgpack(content, content + note.n_descsz).at("amdhsa.kernels");
}

Kernel kernel_from(const nlohmann::json& described) {
  Kernel kernel{described.at(".name"),
                {},
                described.at(".group_segment_fixed_size"),
                described.at(".max_flat_workgroup_size")};
  for (const auto& parameter : described.value(".args", nlohmann::json::array())) {
    kernel.parameters.push_back(
        {parameter.at(".value_kind"), parameter.at(".offset"), parameter.at(".size")});
  }
  return kernel;
}

char* image_around(const Gpu& gpu, Address address) {
  constexpr Address page = 4096;
  for (Address start = address / page * page; gpu.can_read(start); start -= page) {
    if (std::string_view(&gpu.at<char>(start), SELFMAG) == ELFMAG) return &gpu.at<char>(start);
  }
  fault("a dispatch names a kernel that is not loaded");
}

}  // namespace

CodeObject code_object_at(const Gpu& gpu, Address descriptor) {
  char* image = image_around(gpu, descriptor);
  const std::map<std::string, Elf64_Sym> symbols = symbols_of(image);
  std::vector<Variable> variables;
  for (const auto& [name, symbol] : symbols) {
    if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT)
      variables.push_back({name, {image + symbol.st_value, symbol.st_size}});
  }
  for (const nlohmann::json& kernel : kernels_of(image)) {
    if (image + symbols.at(kernel.at(".symbol")).st_value == &gpu.at<char>(descriptor))
      return {identity_of(image, &Elf64_Phdr::p_vaddr), kernel_from(kernel), variables};
  }
  fault("a dispatch names an address that is no kernel's");
}

std::size_t identity_of_file(const char* file) { return identity_of(file, &Elf64_Phdr::p_offset); }

}  // namespace amd_model
