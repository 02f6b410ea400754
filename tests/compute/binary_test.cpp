// Programs from compiled code, C++ kernels, and the toolkit's own headers.
#include <gpushim/hiprtc.hpp>
#include <gpushim/nvrtc.hpp>

#include <cstring>

#include "compute/machine.hpp"

namespace gpushim::test {
namespace {

template <typename SizeOf>
auto keeping(std::string& code, int& count, SizeOf size_of) {
  return [&, size_of](auto real, auto program, char* out) {
    std::size_t size = 0;
    size_of(program, &size);
    const auto status = real(program, out);
    code.assign(out, size);
    ++count;
    return status;
  };
}

// Counts the programs that NVRTC or hipRTC compiled, and keeps the last one's code.
struct Recording : Ready {
  Recording() {
    if (backend == gc::Backend::opencl) SKIP("OpenCL has neither C++ nor a toolkit");
  }

  int compiles = 0;
  std::string code;
  Override cubin{GPUSHIM_FUNCTION(nvrtc, nvrtcGetCUBIN),
                 keeping(code, compiles, nvrtc::nvrtcGetCUBINSize)};
  Override ptx{GPUSHIM_FUNCTION(nvrtc, nvrtcGetPTX),
               keeping(code, compiles, nvrtc::nvrtcGetPTXSize)};
  Override object{GPUSHIM_FUNCTION(hiprtc, hiprtcGetCode),
                  keeping(code, compiles, hiprtc::hiprtcGetCodeSize)};
};

// kernel void fill(global int* out, int value) { *out = value; }
std::string spirv_fill() {
  enum : std::uint32_t { none = 1, number, pointer, signature, fill, out, value, label, bound };
  std::vector<std::uint32_t> words{0x07230203, 0x00010000, 0, bound, 0};
  const auto add = [&](std::uint32_t opcode, const std::vector<std::uint32_t>& operands) {
    words.push_back(static_cast<std::uint32_t>(operands.size() + 1) << 16U | opcode);
    words.insert(words.end(), operands.begin(), operands.end());
  };
  add(17, {4});                                 // OpCapability Addresses
  add(17, {6});                                 // OpCapability Kernel
  add(14, {2, 2});                              // OpMemoryModel Physical64 OpenCL
  add(15, {6, fill, 0x6C6C6966, 0});            // OpEntryPoint Kernel "fill"
  add(19, {none});                              // OpTypeVoid
  add(21, {number, 32, 0});                     // OpTypeInt
  add(32, {pointer, 5, number});                // OpTypePointer CrossWorkgroup
  add(33, {signature, none, pointer, number});  // OpTypeFunction
  add(54, {none, fill, 0, signature});          // OpFunction
  add(55, {pointer, out});                      // OpFunctionParameter
  add(55, {number, value});                     // OpFunctionParameter
  add(248, {label});                            // OpLabel
  add(62, {out, value});                        // OpStore
  add(253, {});                                 // OpReturn
  add(56, {});                                  // OpFunctionEnd
  return {reinterpret_cast<const char*>(words.data()), words.size() * sizeof(std::uint32_t)};
}

template <typename... Numbers>
std::string bytes_of(Numbers... numbers) {
  return (std::string(reinterpret_cast<const char*>(&numbers), sizeof numbers) + ...);
}

}  // namespace

TEST_CASE_METHOD(Recording, "a C++ kernel is found by its name expression, from the cache too") {
  gc::Program::Options options;
  options.name_expressions = {"maths::times<int, 3>", "maths::times<float, 2>"};
  for (int build = 0; build < 2; ++build) {
    const gc::Program program(context, R"(
      namespace maths {
      template <typename T, int factor> __global__ void times(T* out, T value) { *out = factor * value; }
      })",
                              options);
    CHECK(output_of<int>(program.kernel("maths::times<int, 3>"), queue, 1, 5)[0] ==
          (simulation ? 0 : 15));
    CHECK(output_of<float>(program.kernel("maths::times<float, 2>"), queue, 1, 1.5F)[0] ==
          (simulation ? 0 : 3));
    CHECK_REFUSED("or be in options.name_expressions", program.kernel("maths::times<int, 4>"));
  }
  CHECK(compiles == std::ssize(devices));
  options.name_expressions = {"no_such_kernel<1>"};
  CHECK_REFUSED_AS(gc::CompileError, "no_such_kernel", gc::Program(context, "", options));
}

TEST_CASE_METHOD(Recording, "the toolkit's own headers are found, and such a build is cached") {
  if (name == "hip-on-cuda") SKIP("the forwarding library has no headers beside it");
  const bool is_cuda = backend == gc::Backend::cuda;
  const std::string source =
      std::string("#include <") + (is_cuda ? "cuda_fp16.h" : "hip/hip_fp16.h") + R"(>
    GC_KERNEL(twice, GC_GLOBAL float* out, float value) {
      *out = __half2float(__hadd(__float2half(value), __float2half(value)));
    })";
  gc::Program::Options options;
  options.flags = {"-DNO_TWIN"};
  for (int build = 0; build < 2; ++build) {
    const float sum =
        output_of<float>(gc::Program(context, source, options).kernel("twice"), queue, 1, 1.25F)[0];
    CHECK(sum == (is_real_gpu() ? 2.5F : 0));
  }
  CHECK(compiles == std::ssize(devices));
}

TEST_CASE_METHOD(Recording,
                 "a program loads from a CUBIN or a code object, unless that is cut short") {
  if (name == "hip-on-cuda") SKIP("the forwarding library makes CUBINs");
  const gc::Program compiled(context, native_fill_source(backend));
  const std::string image = code;
  std::vector<std::string> files{image};
  if (backend == gc::Backend::hip) {
    const std::string target = "hipv4-amdgcn-amd-amdhsa--gfx1100";
    std::string bundle =
        "__CLANG_OFFLOAD_BUNDLE__" +
        bytes_of(std::uint64_t{1}, std::uint64_t{4096}, image.size(), target.size()) + target;
    bundle.resize(4096);
    if (name == "amd-model") files.push_back(bundle + image);
  }
  for (const std::string& file : files) {
    const gc::Kernel fill = gc::Program::load(context, file).kernel("fill");
    CHECK(output_of<int>(fill, queue, 1, 7)[0] == (simulation ? 0 : 7));
    for (const std::size_t size : {std::size_t{30}, file.size() / 2, file.size() - 1}) {
      CHECK_REFUSED("that is cut short", gc::Program::load(context, file.substr(0, size)));
    }
  }
  CHECK_REFUSED("\"code\" is SPIR-V, and ", gc::Program::load(context, spirv_fill()));
  CHECK_REFUSED("is of no known format", gc::Program::load(context, add_source));
  CHECK_REFUSED("is empty", gc::Program::load(context, ""));
}

TEST_CASE_METHOD(Recording, "a program loads from PTX as an editor saves it") {
  need(gc::Backend::cuda);
  gc::Program::Options options;
  options.flags = {"-arch=compute_80"};
  static_cast<void>(
      message_of<Error>([&] { gc::Program(context, native_fill_source(backend), options); }));
  // The driver may be older than NVRTC, and this kernel needs nothing new.
  std::string saved = "\xEF\xBB\xBF";
  for (const std::string& line : lines_of(code.c_str()))
    saved += (line.starts_with(".version") ? ".version 8.0" : line) + "\r\n";
  const gc::Program program = gc::Program::load(context, saved);
  if (simulation) {
    CHECK(simulation->images.back() == saved.substr(3));
    return;
  }
  CHECK(output_of<int>(program.kernel("fill"), queue, 1, 7)[0] == 7);
  CHECK_REFUSED_AS(gc::CompileError, "no_such_word",
                   gc::Program::load(context, saved + "no_such_word;"));
}

TEST_CASE_METHOD(Ready, "a program loads from SPIR-V on a device that takes it") {
  need(gc::Backend::opencl);
  const std::string code = spirv_fill();
  CHECK_REFUSED("SPIR-V that is cut short",
                gc::Program::load(context, code.substr(0, code.size() - 4)));
  CHECK_REFUSED_AS(std::exception, "\"code\"", gc::Program::load(context, std::string(100, 'x')));
  // PoCL takes it only if it was built with a translator.
  const std::string refusal =
      message_of<std::invalid_argument>([&] { gc::Program::load(context, code); });
  if (name == "oclgrind" || name == "nvidia-opencl" || (name == "pocl" && refusal.ends_with("V"))) {
    CHECK_THAT(refusal, Catch::Matchers::EndsWith("does not take SPIR-V"));
  } else {
    CHECK(output_of<int>(gc::Program::load(context, code).kernel("fill"), queue, 1, 7)[0] == 7);
  }
}

}  // namespace gpushim::test
