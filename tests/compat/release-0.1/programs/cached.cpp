// Builds and runs one kernel, and says whether the build came from the compute layer's cache.
//
// An entry's key holds the device's name and its driver's versions, and its code is the driver's
// own. So that one entry serves on any machine, overrides make PoCL look like a fixed platform
// whose binaries are source text. A stored binary gives another answer than the source does.
#include <gpushim/compute.hpp>
#include <gpushim/opencl.hpp>
#include <gpushim/override.hpp>

#include <string>

#include "expect.h"

namespace {

namespace cl = gpushim::opencl;
namespace gc = gpushim::compute;

constexpr const char* source = "__kernel void answer(__global int* out) { *out = 1; }";
constexpr const char* binary = "__kernel void answer(__global int* out) { *out = 2; }";

cl_int give(const void* value, size_t size, void* out, size_t* size_out) {
  if (out != nullptr) memcpy(out, value, size);
  if (size_out != nullptr) *size_out = size;
  return CL_SUCCESS;
}

cl_int give(const char* text, void* out, size_t* size_out) {
  return give(text, strlen(text) + 1, out, size_out);
}

cl_int platform_info(cl_platform_id /*platform*/, cl_uint key, size_t /*room*/, void* out,
                     size_t* size) {
  return give(key == CL_PLATFORM_VERSION ? "OpenCL 1.2 fixed" : "Fixed platform", out, size);
}

}  // namespace

int main() try {
  setenv("POCL_DEVICES", "pthread", 1);
  gc::Device device = gc::find_device("opencl:Portable Computing Language");
  device.name = "Fixed device";
  device.platform = "Fixed platform";
  bool is_from_binary = false;

  const gpushim::Override platform(GPUSHIM_FUNCTION(opencl, clGetPlatformInfo), platform_info);
  const gpushim::Override versions(
      GPUSHIM_FUNCTION(opencl, clGetDeviceInfo),
      [](auto real, cl_device_id id, cl_uint key, size_t room, void* out, size_t* size) {
        if (key == CL_DEVICE_NAME) return give("Fixed device", out, size);
        if (key == CL_DEVICE_VERSION) return give("OpenCL 1.2 device", out, size);
        if (key == CL_DRIVER_VERSION) return give("1.0", out, size);
        return real(id, key, room, out, size);
      });
  const gpushim::Override logs(GPUSHIM_FUNCTION(opencl, clGetProgramBuildInfo),
                               [&](auto real, cl_program program, cl_device_id id, cl_uint key,
                                   size_t room, void* out, size_t* size) {
                                 if (key != CL_PROGRAM_BUILD_LOG)
                                   return real(program, id, key, room, out, size);
                                 return give(is_from_binary ? "" : "a warning", out, size);
                               });
  const gpushim::Override storing(
      GPUSHIM_FUNCTION(opencl, clGetProgramInfo),
      [](auto real, cl_program program, cl_uint key, size_t room, void* out, size_t* size) {
        const size_t length = strlen(binary);
        if (key == CL_PROGRAM_BINARY_SIZES) return give(&length, sizeof length, out, size);
        if (key == CL_PROGRAM_BINARIES)
          return give(binary, length, *static_cast<char**>(out), nullptr);
        return real(program, key, room, out, size);
      });
  const gpushim::Override loading(
      GPUSHIM_FUNCTION(opencl, clCreateProgramWithBinary),
      [&](cl_context context, cl_uint, const cl_device_id*, const size_t* sizes,
          const unsigned char** binaries, cl_int*, cl_int* status) {
        is_from_binary = true;
        const char* text = reinterpret_cast<const char*>(binaries[0]);
        return cl::clCreateProgramWithSource(context, 1, &text, sizes, status);
      });

  const gc::Context context(device);
  const gc::Queue queue(context);
  gc::Program::Options options;
  options.flags = {"-DUNUSED=1"};
  const gc::Program program(context, source, options);
  const gc::Array<int> out(queue, 1);
  program.kernel("answer")(queue, {1}, {}, out);
  EXPECT(out.to_vector(queue)[0] == (is_from_binary ? 2 : 1));
  EXPECT_PART(program.log().c_str(), "a warning");
  puts(is_from_binary ? "loaded" : "compiled");
} catch (const std::exception& error) {
  puts(error.what());
  return 1;
}
