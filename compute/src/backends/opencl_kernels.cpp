// Finding an OpenCL program's kernels, and what the driver knows of them.
#include <algorithm>
#include <sstream>

#include "opencl.hpp"

namespace gpushim::compute::detail {
namespace {

// A driver may know nothing of a parameter, in a program from a binary for example.
Parameter parameter_at(cl_kernel kernel, cl_uint index) {
  constexpr auto info = opencl::clGetKernelArgInfo;
  Parameter parameter;
  cl_kernel_arg_address_qualifier space = 0;
  if (info(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space, &space, nullptr) !=
      CL_SUCCESS)
    return parameter;
  parameter.kind = space == CL_KERNEL_ARG_ADDRESS_LOCAL     ? Parameter::Kind::local_memory
                   : space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Parameter::Kind::value
                                                            : Parameter::Kind::buffer;
  parameter.is_constant_memory = space == CL_KERNEL_ARG_ADDRESS_CONSTANT;
  ignoring_failure([&] {
    parameter.type_name = query_text(info, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    parameter.name = query_text(info, kernel, index, CL_KERNEL_ARG_NAME);
  });
  return parameter;
}

std::uint64_t local_memory_of(cl_kernel kernel, const Device& device) {
  const auto size = query<cl_ulong>(opencl::clGetKernelWorkGroupInfo, kernel,
                                    cl_device_id{device.native}, CL_KERNEL_LOCAL_MEM_SIZE);
  if (device.platform != nvidia_platform) return size;
  // NVIDIA counts one byte more for every kernel, and up to 15 that pad it.
  return size > 16 ? (size - 1) / 16 * 16 : size - std::min<std::uint64_t>(size, 1);
}

}  // namespace

std::optional<Function> find_opencl_kernel(const Owned& program, const Device& device,
                                           const std::string& symbol,
                                           const HiddenParameters& hidden) {
  cl_int status = CL_SUCCESS;
  cl_kernel kernel = opencl::clCreateKernel(Handle(program.get()), symbol.c_str(), &status);
  // The program is built, but Mesa calls it no executable if it has no kernel at all.
  if (status == CL_INVALID_KERNEL_NAME || status == CL_INVALID_PROGRAM_EXECUTABLE)
    return std::nullopt;
  check_cl(status, "find the kernel " + symbol);
  Function function;
  function.handle = releasing(kernel, opencl::clReleaseKernel, program);
  function.arguments_lock = std::make_unique<std::mutex>();

  constexpr auto info = opencl::clGetKernelWorkGroupInfo;
  cl_device_id native = device.native;
  function.max_group_size = query<std::size_t>(info, kernel, native, CL_KERNEL_WORK_GROUP_SIZE);
  function.local_memory = local_memory_of(kernel, device);
  const auto required =
      query<std::array<std::size_t, 3>>(info, kernel, native, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (required[0] != 0) {
    std::vector<std::size_t> sizes(required.begin(), required.end());
    while (sizes.size() > 1 && sizes.back() == 1) sizes.pop_back();
    function.required_group = Shape(sizes);
  }

  auto count = query<cl_uint>(opencl::clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  for (auto constant = hidden.constants.rbegin(); constant != hidden.constants.rend(); ++constant) {
    void* memory = *constant;
    check_cl(opencl::clSetKernelArg(kernel, --count, sizeof memory, static_cast<void*>(&memory)),
             "give " + symbol + " its constant arrays");
  }
  function.has_local_memory_parameter = hidden.has_local_memory;
  if (hidden.has_local_memory) --count;
  std::vector<Parameter>& parameters = function.parameters.emplace();
  for (cl_uint index = 0; index < count; ++index) parameters.push_back(parameter_at(kernel, index));
  return function;
}

std::vector<std::string> opencl_kernel_symbols(const Owned& program) {
  cl_program native = Handle(program.get());
  std::istringstream list(query_text(opencl::clGetProgramInfo, native, CL_PROGRAM_KERNEL_NAMES));
  std::vector<std::string> symbols;
  for (std::string symbol; std::getline(list, symbol, ';');) symbols.push_back(symbol);
  return symbols;
}

}  // namespace gpushim::compute::detail
