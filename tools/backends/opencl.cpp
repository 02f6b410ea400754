#define CL_TARGET_OPENCL_VERSION 120

#include <array>

#include GPUSHIM_TOOL_HEADER

#include "advice.hpp"
#include "backend.hpp"
#include "messages.hpp"
#include "shared/icd_drivers.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace opencl = gpushim::GPUSHIM_TOOL_BINDING;

cl_kernel build(cl_context context, cl_device_id device) {
  const char* source = R"(
kernel void add(global const int* a, global const int* b, global int* sum, uint count) {
  size_t i = get_global_id(0);
  if (i < count) sum[i] = a[i] + b[i];
})";
  cl_int status = CL_SUCCESS;
  cl_program program = opencl::clCreateProgramWithSource(context, 1, &source, nullptr, &status);
  opencl::check(status);
  status = opencl::clBuildProgram(program, 1, &device, "", nullptr, nullptr);
  if (status != CL_SUCCESS) {
    std::size_t size = 0;
    opencl::check(
        opencl::clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, nullptr, &size));
    std::string log(size, '\0');
    opencl::check(opencl::clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size,
                                                log.data(), nullptr));
    throw std::runtime_error(opencl::name(status) + ("\n" + log));
  }
  cl_kernel kernel = opencl::clCreateKernel(program, "add", &status);
  opencl::check(status);
  return kernel;
}

void run(cl_device_id device) {
  cl_int status = CL_SUCCESS;
  cl_context context = opencl::clCreateContext(nullptr, 1, &device, nullptr, nullptr, &status);
  opencl::check(status);
  cl_command_queue queue = opencl::clCreateCommandQueue(context, device, 0, &status);
  opencl::check(status);
  cl_kernel kernel = build(context, device);

  VectorAdd numbers;
  cl_mem buffer = nullptr;
  cl_uint position = 0;
  for (std::vector<int>* host : {&numbers.a, &numbers.b, &numbers.sum}) {
    buffer = opencl::clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, VectorAdd::bytes, host->data(),
                                    &status);
    opencl::check(status);
    opencl::check(
        opencl::clSetKernelArg(kernel, position++, sizeof(cl_mem), static_cast<void*>(&buffer)));
  }
  opencl::check(opencl::clSetKernelArg(kernel, position, sizeof(cl_uint), &VectorAdd::count));
  const std::size_t global = std::size_t{VectorAdd::blocks} * VectorAdd::block;
  opencl::check(opencl::clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &global, nullptr, 0,
                                               nullptr, nullptr));
  opencl::check(opencl::clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, VectorAdd::bytes,
                                            numbers.sum.data(), 0, nullptr, nullptr));
  numbers.verify();
}

// One list for each platform that has a device.
std::vector<std::vector<cl_device_id>> all_devices() {
  cl_uint count = 0;
  cl_int status = opencl::clGetPlatformIDs(0, nullptr, &count);
  if (status != CL_PLATFORM_NOT_FOUND_KHR) opencl::check(status);
  std::vector<cl_platform_id> platforms(count);
  if (count != 0) opencl::check(opencl::clGetPlatformIDs(count, platforms.data(), nullptr));
  std::vector<std::vector<cl_device_id>> all;
  for (cl_platform_id platform : platforms) {
    status = opencl::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
    if (status == CL_DEVICE_NOT_FOUND) continue;
    opencl::check(status);
    opencl::check(opencl::clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, count,
                                         all.emplace_back(count).data(), nullptr));
  }
  return all;
}

std::string name_of(cl_device_id device) {
  std::array<char, 1024> name{};
  opencl::check(opencl::clGetDeviceInfo(device, CL_DEVICE_NAME, name.size(), name.data(), nullptr));
  return name.data();
}

std::vector<std::string> devices() {
  std::vector<std::string> names;
  for (const auto& platform : all_devices()) {
    for (cl_device_id device : platform) names.push_back(name_of(device));
  }
  return names;
}

// Runs the kernel on the first device of every platform.
Checked check() {
  std::vector<std::string> names;
  for (const auto& platform : all_devices()) {
    const std::string name = name_of(platform.at(0));
    try {
      run(platform.at(0));
    } catch (const std::exception& error) {
      throw std::runtime_error("on " + device_label(name) + ": " + describe(error));
    }
    names.push_back(name);
  }
  if (names.empty())
    throw NotInstalled(
        "the ICD loader finds no driver that has a device. `gpushim info opencl` says why.");
  return {names, ""};
}

Problems why_no_device() {
  cl_uint count = 0;
  const cl_int status = opencl::clGetPlatformIDs(0, nullptr, &count);
  if (status == CL_SUCCESS && count != 0) return {};
  return {{"There is no platform: clGetPlatformIDs returns " +
               code_text(opencl::name(status), status) + ".",
           advice::opencl_no_platform}};
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() {
  Operations operations{check, devices};
  operations.why_no_device = why_no_device;
  operations.examine = examine_icd_drivers;
  // The last two replace the loader's folder of drivers.
  operations.hiding_variables = icd_hiding_variables();
  operations.hiding_variables.emplace_back("OCL_ICD_VENDORS");
  operations.hiding_variables.emplace_back("OPENCL_VENDOR_PATH");
  return operations;
}

}  // namespace gpushim::tool
