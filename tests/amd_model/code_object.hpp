// Reads an AMDGPU ELF file that the runtime has loaded into a GPU's memory.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "gpu.hpp"

namespace amd_model {

struct Parameter {
  std::string kind;  // Such as "by_value", "global_buffer" or "hidden_block_count_x".
  std::size_t offset;
  std::size_t size;
};

// What the compiler says of a kernel.
struct Kernel {
  std::string name;
  std::vector<Parameter> parameters;
  std::size_t local_memory;
  std::size_t max_group_size;
};

struct Variable {
  std::string name;
  std::span<char> bytes;
};

struct CodeObject {
  // The same as identity_of_file() gives for the file that was loaded.
  std::size_t identity;
  Kernel kernel;
  std::vector<Variable> variables;
};

// Describes the kernel whose descriptor is at that address, and the file around it.
CodeObject code_object_at(const Gpu& gpu, Address descriptor);

std::size_t identity_of_file(const char* file);

}  // namespace amd_model
