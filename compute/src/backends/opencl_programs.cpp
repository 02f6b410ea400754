// Building OpenCL programs, one for each device.
#include <charconv>

#include "../binary.hpp"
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

// Tells the prelude which shuffles the device has, because a compiler's own macros may claim every
// extension that the compiler knows. Newer PoCLs report no kernel's local memory, and abort if it
// is too much, so there the prelude checks that.
std::string prelude_flags(const Device& device) {
  const std::string extensions =
      query_text(opencl::clGetDeviceInfo, cl_device_id{device.native}, CL_DEVICE_EXTENSIONS) + ' ';
  const auto has = [&](const char* name) { return extensions.find(name) != std::string::npos; };
  return join({has("cl_khr_subgroup_shuffle ") ? " -Dgc_khr_shuffles" : "",
               has("cl_intel_subgroups ") ? " -Dgc_intel_shuffles" : "",
               device.platform == nvidia_platform ? " -Dgc_ptx_shuffles" : "",
               device.platform == pocl_platform
                   ? join({" -Dgc_local_memory_limit=", device.limits.local_memory})
                   : ""});
}

Owned build_with(const Owned& context, const Device& device, const Source& source,
                 std::string flags, Compiled& compiled) {
  if (source.has_prelude) flags += prelude_flags(device);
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

void expect_spirv_support(const Device& device) {
  if (device.version < std::pair(2, 1) ||
      query_text(opencl::clGetDeviceInfo, cl_device_id{device.native}, CL_DEVICE_IL_VERSION)
              .find("SPIR-V") == std::string::npos) {
    throw_misuse({device, " does not take SPIR-V"});
  }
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

Owned load_opencl_program(const Owned& context, const Device& device, const Source& source,
                          const std::string& code) {
  cl_device_id native = device.native;
  const std::string action = join({"load \"", source.options.name, "\" on ", device});
  const std::size_t size = code.size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(code.data());
  std::string flags = describe_arguments;
  cl_int status = CL_SUCCESS;
  cl_program program = nullptr;
  if (is_spirv(code)) {
    expect_spirv_support(device);
    for (const std::string& flag : source.options.flags) flags += ' ' + flag;
    program = opencl::clCreateProgramWithIL(Handle(context.get()), bytes, size, &status);
  } else {
    program = opencl::clCreateProgramWithBinary(Handle(context.get()), 1, &native, &size, &bytes,
                                                nullptr, &status);
  }
  check_cl(status, action);
  Owned owner = releasing(program, opencl::clReleaseProgram, context);
  status = opencl::clBuildProgram(program, 1, &native, flags.c_str(), nullptr, nullptr);
  if (status != CL_SUCCESS) expect_built(status, device, source, log_of(program, native, source));
  return owner;
}

}  // namespace gpushim::compute::detail
