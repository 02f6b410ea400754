// Building OpenCL programs, one for each device, and finding their kernels.
#include <charconv>

#include "opencl.hpp"

namespace gpushim::compute::detail {
namespace {

// This flag lets a launch check which parameters are buffers. Without that check, a driver would
// take a value passed by mistake for a handle.
constexpr const char* describe_arguments = "-cl-kernel-arg-info";

Owned program_of(const Owned& context, const std::string& source) {
  const char* text = source.c_str();
  cl_int status = CL_SUCCESS;
  cl_program program =
      opencl::clCreateProgramWithSource(Handle(context.get()), 1, &text, nullptr, &status);
  check_cl(status, "start the compiler");
  return releasing(program, opencl::clReleaseProgram, context);
}

// NVIDIA's compiler and Oclgrind ignore #line: they use a name of their own, and count the prelude.
std::string with_users_lines(std::string log, const Source& source) {
  for (const std::string file : {"<kernel>:", "input.cl:"}) {
    const std::string users_file = source.options.name + ':';
    for (std::size_t at = log.find(file); at != std::string::npos; at = log.find(file, at + 1)) {
      const bool starts_a_word = at == 0 || log[at - 1] == '\n' || log[at - 1] == ' ';
      std::size_t line = 0;
      const char* end = std::from_chars(&log[at + file.size()], &log[log.size()], line).ptr;
      if (!starts_a_word || line <= source.prelude_lines || file == users_file) continue;
      const std::string location = join({users_file, line - source.prelude_lines});
      log.replace(at, static_cast<std::size_t>(end - &log[at]), location);
      at += location.size();
    }
  }
  return log;
}

std::string log_of(cl_program program, cl_device_id device, const Source& source) {
  if (program == nullptr) return "";
  const std::string log =
      query_text(opencl::clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
  return with_users_lines(tidy_log(log), source);
}

void expect_built(cl_int status, const Device& device, const Source& source,
                  const std::string& log) {
  switch (status) {
    case CL_BUILD_PROGRAM_FAILURE:
    case CL_COMPILE_PROGRAM_FAILURE:
    case CL_LINK_PROGRAM_FAILURE:
    case CL_INVALID_BUILD_OPTIONS:
    case CL_INVALID_COMPILER_OPTIONS:
      fail_to_compile(device, source, log.empty() ? opencl::name(status) : log);
    default:
      check_cl(status, join({"compile \"", source.options.name, "\" for ", device}));
  }
}

// clBuildProgram takes no headers from memory, so a program that has them is compiled and then
// linked.
Owned compile_and_link(const Owned& context, const Device& device, const Source& source,
                       const std::string& flags, std::string& log) {
  std::vector<Owned> owners;
  std::vector<cl_program> headers;
  std::vector<const char*> names;
  for (const auto& [name, text] : source.options.headers) {
    owners.push_back(program_of(context, text.substr(0, text.find('\0')) + '\n'));
    headers.push_back(Handle(owners.back().get()));
    names.push_back(name.c_str());
  }
  const Owned owner = program_of(context, source.text);
  cl_program object = Handle(owner.get());
  cl_device_id native = device.native;
  cl_int status = opencl::clCompileProgram(object, 1, &native, flags.c_str(),
                                           static_cast<cl_uint>(names.size()), headers.data(),
                                           names.data(), nullptr, nullptr);
  log = log_of(object, native, source);
  expect_built(status, device, source, log);
  // A link that fails may still give a program, which holds the log.
  const auto link = [&](const char* options) {
    cl_program linked = opencl::clLinkProgram(Handle(context.get()), 1, &native, options, 1,
                                              &object, nullptr, nullptr, &status);
    return linked != nullptr ? releasing(linked, opencl::clReleaseProgram, context) : nullptr;
  };
  // PoCL needs this flag again. The standard does not list it for the linker, so others refuse it.
  Owned program = link(describe_arguments);
  if (status != CL_SUCCESS) program = link("");
  if (status != CL_SUCCESS)
    expect_built(status, device, source, log + log_of(Handle(program.get()), native, source));
  return program;
}

// Returns an empty string if the platform gives no binary.
std::string binary_of(cl_program program, cl_device_id device) {
  const auto devices =
      query_list<cl_device_id>(opencl::clGetProgramInfo, program, CL_PROGRAM_DEVICES);
  const auto sizes =
      query_list<std::size_t>(opencl::clGetProgramInfo, program, CL_PROGRAM_BINARY_SIZES);
  std::vector<std::string> binaries(sizes.size());
  std::vector<char*> starts(sizes.size());
  std::size_t wanted = sizes.size();
  for (std::size_t index = 0; index < sizes.size() && index < devices.size(); ++index) {
    binaries[index].resize(sizes[index]);
    starts[index] = binaries[index].data();
    if (devices[index] == device) wanted = index;
  }
  check_cl(opencl::clGetProgramInfo(program, CL_PROGRAM_BINARIES, starts.size() * sizeof(char*),
                                    static_cast<void*>(starts.data()), nullptr),
           "read the compiler's output");
  return wanted < binaries.size() ? binaries[wanted] : "";
}

Parameter::Kind parameter_kind(cl_kernel kernel, cl_uint index) {
  cl_kernel_arg_address_qualifier space = 0;
  if (opencl::clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof space,
                                 &space, nullptr) != CL_SUCCESS) {
    return Parameter::Kind::unknown;
  }
  if (space == CL_KERNEL_ARG_ADDRESS_LOCAL) return Parameter::Kind::local_memory;
  return space == CL_KERNEL_ARG_ADDRESS_PRIVATE ? Parameter::Kind::value : Parameter::Kind::buffer;
}

Owned build_with(const Owned& context, const Device& device, const Source& source,
                 std::string flags, Compiled& compiled) {
  for (const std::string& flag : source.options.flags) flags += ' ' + flag;
  cl_device_id native = device.native;
  Owned program;
  if (source.options.headers.empty()) {
    program = program_of(context, source.text);
    const cl_int status =
        opencl::clBuildProgram(Handle(program.get()), 1, &native, flags.c_str(), nullptr, nullptr);
    compiled.log = log_of(Handle(program.get()), native, source);
    expect_built(status, device, source, compiled.log);
  } else {
    program = compile_and_link(context, device, source, flags, compiled.log);
  }
  if (source.will_be_cached) {
    ignoring_failure([&] { compiled.code = binary_of(Handle(program.get()), native); });
  }
  return program;
}

}  // namespace

Owned build_opencl_program(const Owned& context, const Device& device, const Source& source,
                           Compiled& compiled) {
  try {
    return build_with(context, device, source, describe_arguments, compiled);
  } catch (const CompileError&) {
    // NVIDIA's compiler fails to describe a kernel that has no parameters.
    if (device.platform != nvidia_platform) throw;
    return build_with(context, device, source, "", compiled);
  }
}

Owned load_opencl_program(const Owned& context, const Device& device, const std::string& code) {
  cl_device_id native = device.native;
  const std::size_t size = code.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(code.data());
  cl_int status = CL_SUCCESS;
  cl_program program = opencl::clCreateProgramWithBinary(Handle(context.get()), 1, &native, &size,
                                                         &bytes, nullptr, &status);
  check_cl(status, "load a stored program");
  Owned owner = releasing(program, opencl::clReleaseProgram, context);
  check_cl(opencl::clBuildProgram(program, 1, &native, describe_arguments, nullptr, nullptr),
           "load a stored program");
  return owner;
}

std::optional<Function> find_opencl_kernel(const Owned& program, const Device& device,
                                           const std::string& symbol,
                                           const std::vector<Handle>& constants) {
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
  const auto required =
      query<std::array<std::size_t, 3>>(info, kernel, native, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (required[0] != 0) {
    std::vector<std::size_t> sizes(required.begin(), required.end());
    while (sizes.size() > 1 && sizes.back() == 1) sizes.pop_back();
    function.required_group = Shape(sizes);
  }

  auto count = query<cl_uint>(opencl::clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS);
  for (auto constant = constants.rbegin(); constant != constants.rend(); ++constant) {
    void* memory = *constant;
    check_cl(opencl::clSetKernelArg(kernel, --count, sizeof memory, static_cast<void*>(&memory)),
             "give " + symbol + " its constant arrays");
  }
  std::vector<Parameter>& parameters = function.parameters.emplace(count);
  for (cl_uint index = 0; index < count; ++index) {
    parameters[index].kind = parameter_kind(kernel, index);
  }
  return function;
}

}  // namespace gpushim::compute::detail
