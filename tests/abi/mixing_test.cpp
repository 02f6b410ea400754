// Our headers beside each other and beside the vendors'.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string including(const Words& headers) {
  std::string text;
  for (const std::string& header : headers) text += "#include <" + header + ">\n";
  return text;
}

Result compile(const std::string& text, const Words& command) {
  Scratch scratch;
  return run(command + strict + our_headers() +
             Words{"-fsyntax-only", scratch.write("mix.c", text)});
}

void compiles(const std::string& text, const Words& command) {
  const Result result = compile(text, command);
  CAPTURE(text, command);
  INFO(result.err.substr(0, 2000));
  CHECK(result.status == 0);
}

void gives_one_error(const std::string& text, const Words& options, const std::string& advice) {
  const Result result = compile(text, compiler("gcc", "c++17") + options);
  Words errors = lines_of(result.err);
  std::erase_if(errors,
                [](const std::string& line) { return line.find("error:") == std::string::npos; });
  CAPTURE(text);
  CHECK_THAT(gen::join(errors, "\n"), ContainsSubstring("#error") && ContainsSubstring(advice));
  CHECK(errors.size() == 1);
}

}  // namespace

TEST_CASE("the headers of all APIs go into one source file, whichever comes first", "[slow]") {
  const auto [standard, ending] =
      GENERATE(table<std::string, std::string>({{"c99", ".h"}, {"c++17", ".hpp"}}));
  Words headers;
  for (const std::string& api : apis_without(GENERATE("cudart", "hip")))
    headers.push_back("gpushim/" + api + ending);
  // The list and its reverse put each header before each other, and the rotations put each first.
  // Those take too long in C++.
  const std::size_t turns = ending == ".h" || is_thorough() ? headers.size() : 1;
  for (const char* family : {"gcc", "clang"}) {
    for (std::size_t turn = 0; turn < turns; ++turn) {
      Words rotated = headers;
      std::ranges::rotate(rotated, rotated.begin() + static_cast<std::ptrdiff_t>(turn));
      // AMD SMI's structs hold a timespec, which plain C99 lacks.
      compiles(including(rotated), compiler(family, standard) + Words{"-D_POSIX_C_SOURCE=200809L"});
    }
    std::ranges::reverse(headers);
  }
}

TEST_CASE("the pinned vendor header can come first, in every view") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject(binding);
  Words ours{"gpushim/" + binding + ".hpp"};
  if (subject.api.name == "cuda") ours.push_back("gpushim/" + binding + "_gl.hpp");
  const std::string first = including({subject.spec.headers.front().includes.front()});
  for (const gen::View& view : subject.spec.views) {
    Scratch scratch;
    if (view.platform) continue;
    // Khronos's header prints a note when it picks the default target.
    const std::string target =
        "#ifndef CL_TARGET_OPENCL_VERSION\n#define CL_TARGET_OPENCL_VERSION 310\n#endif\n";
    const Words options = subject.vendor_options() + subject.options_for(view, scratch);
    compiles(target + (view.define.empty() ? subject.includes() : first) + including(ours),
             subject.cxx_compiler() + options);
    compiles(target + first + including({"gpushim/" + binding + ".h"}),
             compiler("gcc", "gnu99") + options);
  }
}

TEST_CASE("the loader's header goes beside the vendor's, in either order") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject = Subject::with_any_minor(binding);
  const std::string loader = including({"gpushim/" + binding + "_loader.h"});
  const std::string use =
      "int loaded(void) { return gpushim_load(gpushim_lib_" + binding + "()); }\n";
  const Words command =
      compiler("gcc", "gnu11") + subject.vendor_options() + Words{"-DCL_TARGET_OPENCL_VERSION=300"};
  compiles(loader + subject.includes() + use, command);
  compiles(subject.includes() + loader + use, command);
}

TEST_CASE("cuda_runtime.h goes before or after our CUDA header, and shares its handles") {
  const Words options = Subject("cuda13").vendor_options();
  const std::string use =
      "CUresult wait(cudaStream_t stream, cudaUUID_t* id) {\n"
      "  return cuDeviceGetUuid(id, 0) ? cuInit(0) : cuStreamSynchronize(stream);\n}\n";
  for (const auto& [standard, ours] :
       {std::pair{"c11", "gpushim/cuda.h"}, {"c++17", "gpushim/cuda.hpp"}}) {
    compiles(including({"cuda_runtime.h", ours}) + use, compiler("gcc", standard) + options);
    compiles(including({ours, "cuda_runtime.h"}) + use, compiler("gcc", standard) + options);
  }
}

TEST_CASE("Khronos's opencl.hpp compiles on top of our OpenCL header") {
  if (!fs::exists("/usr/include/CL/opencl.hpp")) missing("opencl-clhpp-headers is not installed");
  compiles("#define CL_HPP_TARGET_OPENCL_VERSION 300\n" +
               including({"gpushim/opencl.hpp", "CL/opencl.hpp"}) +
               "cl::Platform first() { return cl::Platform::getDefault(); }\n"
               // Khronos has dropped this, and the opencl.hpp of Ubuntu 24.04 needs it.
               "static_assert(CL_EXTERNAL_MEMORY_HANDLE_D3D11_TEXTURE_KHR == 0x2063);\n",
           compiler("gcc", "c++17"));
}

TEST_CASE("Khronos's earlier C++ header compiles on ours too") {
  const Words options =
      Subject("opencl3").our_options() +
      Words{"-isystem", sdk("clhpp-2.0.16") / "include", "-DCL_HPP_ENABLE_EXCEPTIONS"};
  for (const std::string target : {"120", "200", "300"}) {
    compiles("#define CL_HPP_MINIMUM_OPENCL_VERSION 110\n#define CL_HPP_TARGET_OPENCL_VERSION " +
                 target + "\n" + including({"CL/opencl.hpp"}) +
                 "cl::Platform first() { return cl::Platform::getDefault(); }\n",
             compiler("gcc", "c++11") + options);
  }
}

TEST_CASE(
    "the vendor's earlier headers can come first, such as those that release 0.1 was made from") {
  const auto [name, folder, vendors, ours] = GENERATE(table<std::string, std::string, std::string,
                                                            Words>(
      {{"cuda-13.2",
        "targets/x86_64-linux/include",
        "cuda.h",
        {"gpushim/cuda.hpp", "gpushim/cuda_gl.hpp", "gpushim/cuda_typedefs.h",
         "gpushim/cuda_gl_typedefs.h"}},
       {"cuda-13.0",
        "targets/x86_64-linux/include",
        "cuda_runtime.h",
        {"gpushim/cudart.hpp", "gpushim/cudart_gl.hpp"}},
       {"cuda-12.4", "targets/x86_64-linux/include", "cuda_runtime.h", {"gpushim/cudart12.hpp"}},
       {"cuda-13.2", "targets/x86_64-linux/include", "nvml.h", {"gpushim/nvml.hpp"}},
       {"cuda-13.2", "targets/x86_64-linux/include", "nvrtc.h", {"gpushim/nvrtc.hpp"}},
       {"cuda-13.2", "targets/x86_64-linux/include", "nvJitLink.h", {"gpushim/nvjitlink.hpp"}},
       {"opencl-2025.06.13", "include", "CL/opencl.h", {"gpushim/opencl.hpp"}}}));
  CAPTURE(vendors);
  const Words command = compiler("gcc", "c++17") +
                        Words{"-isystem", sdk(name) / folder, "-DCL_TARGET_OPENCL_VERSION=300"};
  compiles(including({vendors}) + including(ours), command);
  compiles(including({vendors}) + including(ours),
           command + Words{"-DCUDA_API_PER_THREAD_DEFAULT_STREAM", "-DCL_ENABLE_BETA_EXTENSIONS"});
}

TEST_CASE("a mix that cannot work gets one error, which says what to do") {
  const Words cuda = Subject("cuda13").vendor_options();
  gives_one_error(including({"cuda_runtime.h", "gpushim/hip.hpp"}), cuda,
                  "a source file of its own");
  gives_one_error(
      "#define __cuda_cuda_h__\n#define CUDA_VERSION 13000\n" + including({"gpushim/cuda_gl.hpp"}),
      {}, "<gpushim/cuda13_loader.h>");
  gives_one_error(including({"gpushim/cudart.hpp", "gpushim/hip.hpp"}), {},
                  "a source file of its own");
  gives_one_error(including({"gpushim/hip.hpp", "gpushim/cudart.hpp"}), {},
                  "a source file of its own");
  gives_one_error(including({"cuda_runtime.h", "gpushim/cudart12.hpp"}), cuda, "newer than 12.9");
  gives_one_error(including({"gpushim/nccl.h", "gpushim/rccl.h"}), {}, "NCCL and RCCL");
  gives_one_error(including({"gpushim/hip6.hpp", "gpushim/hip.hpp"}), {}, "another major of HIP");
  gives_one_error(including({"cuda.h", "gpushim/cuda.hpp"}), Subject("cuda12").vendor_options(),
                  "or too old");
  gives_one_error("#define __CL_EXT_H\n" + including({"gpushim/opencl.hpp"}), {}, "before them");
}

}  // namespace gpushim::test
