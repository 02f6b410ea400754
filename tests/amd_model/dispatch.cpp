#include "dispatch.hpp"

#include <cstring>
#include <fstream>
#include <iomanip>
#include <sstream>

#include "twins.hpp"

namespace amd_model {
namespace {

constexpr std::size_t local_memory_of_gpu = 65536;

template <typename Number>
Number number_in(const std::string& bytes) {
  Number number = 0;
  bytes.copy(reinterpret_cast<char*>(&number), sizeof number);
  return number;
}

struct Argument {
  std::string bytes;
  bool is_pointer;
};

std::vector<Argument> arguments_of(const Gpu& gpu, const Kernel& kernel, Address start) {
  std::vector<Argument> arguments;
  for (const Parameter& parameter : kernel.parameters) {
    if (parameter.kind.starts_with("hidden_")) continue;
    arguments.push_back({{&gpu.at<char>(start + parameter.offset), parameter.size},
                         parameter.kind == "global_buffer"});
  }
  return arguments;
}

void check(const Gpu& gpu, const Kernel& kernel, const Launch& launch,
           const std::vector<Argument>& arguments) {
  const auto expect = [&](bool holds, const std::string& otherwise) {
    if (!holds) fault(kernel.name + " " + otherwise);
  };
  expect(launch.items.count() != 0 && launch.group.count() != 0, "has an empty grid or group");
  expect(launch.group.count() <= kernel.max_group_size, "has too large a group");
  expect(launch.local_memory >= kernel.local_memory, "lacks its local memory");
  expect(launch.local_memory <= local_memory_of_gpu, "has more local memory than the GPU");
  for (const Argument& argument : arguments) {
    const auto address = number_in<Address>(argument.bytes);
    expect(!argument.is_pointer || address == 0 || gpu.can_read(address),
           "is given memory that is not mapped");
  }
}

// The runtime's kernel takes the start, the pattern, its count of words, a word's size and the end.
void fill(const std::vector<Argument>& arguments, const std::vector<std::string>& on_host) {
  const std::size_t size = number_in<Address>(on_host[4]) - number_in<Address>(arguments[0].bytes);
  const std::size_t period =
      std::size_t{number_in<std::uint32_t>(on_host[2])} * number_in<std::uint32_t>(on_host[3]);
  for (std::size_t offset = 0; offset < size; ++offset)
    number_in<char*>(on_host[0])[offset] = number_in<char*>(on_host[1])[offset % period];
}

std::ostream& operator<<(std::ostream& out, const Size& size) {
  return out << size.x << 'x' << size.y << 'x' << size.z;
}

void record(const Kernel& kernel, const Launch& launch, const std::vector<Argument>& arguments) {
  static const char* const file = std::getenv("GPUSHIM_TEST_DISPATCHES");
  if (file == nullptr) return;
  std::ostringstream line;
  line << kernel.name << " items=" << launch.items << " group=" << launch.group
       << " local=" << launch.local_memory << std::hex;
  for (const Argument& argument : arguments) {
    line << ' ';
    for (const unsigned char byte : argument.bytes)
      line << std::setw(2) << std::setfill('0') << unsigned{byte};
  }
  std::ofstream(file, std::ios::app) << line.str() + '\n';
}

}  // namespace

void dispatch(const Gpu& gpu, const hsa_kernel_dispatch_packet_t& packet) {
  const CodeObject code = code_object_at(gpu, packet.kernel_object);
  const Launch launch{{packet.grid_size_x, packet.grid_size_y, packet.grid_size_z},
                      {packet.workgroup_size_x, packet.workgroup_size_y, packet.workgroup_size_z},
                      packet.group_segment_size};
  const std::vector<Argument> arguments =
      arguments_of(gpu, code.kernel, reinterpret_cast<Address>(packet.kernarg_address));
  std::vector<std::string> on_host;
  for (const auto& [bytes, is_pointer] : arguments) {
    const Address address = is_pointer ? number_in<Address>(bytes) : 0;
    const auto mapped = reinterpret_cast<Address>(gpu.aperture + address);
    on_host.push_back(
        address == 0 ? bytes : std::string(reinterpret_cast<const char*>(&mapped), sizeof mapped));
  }
  // The runtime copies within a GPU by launching a kernel of its own.
  if (code.kernel.name == "__amd_rocclr_copyBuffer") {
    std::memcpy(number_in<char*>(on_host[1]), number_in<char*>(on_host[0]),
                number_in<std::size_t>(on_host[2]));
    return;
  }
  if (code.kernel.name == "__amd_rocclr_fillBufferAligned") return fill(arguments, on_host);
  // Only a kernel's own malloc uses that heap, and no twin has one.
  if (code.kernel.name == "__amd_rocclr_initHeap") return;
  if (code.kernel.name.starts_with("__amd_rocclr_")) fault("no twin of " + code.kernel.name);
  check(gpu, code.kernel, launch, arguments);
  record(code.kernel, launch, arguments);
  run_twin(code, launch, on_host);
}

}  // namespace amd_model
