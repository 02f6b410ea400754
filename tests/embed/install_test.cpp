// An installed gpushim, in a prefix that was moved.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

namespace {

Words search_settings(const std::string& prefix) {
  const std::string pkgconfig =
      fs::path(words_of(succeed({"find", prefix, "-name", "gpushim.pc"})).at(0)).parent_path();
  return {"PKG_CONFIG_LIBDIR=" + pkgconfig, "PATH=" + prefix + "/bin:" + std::getenv("PATH")};
}

void check_is_traced(const std::string& program, const std::string& call) {
  CHECK(traced_calls(run({program}, no_libraries() + Words{"GPUSHIM_TRACE=1"}).err) == Words{call});
}

void check_programs_work(const Consumer& consumer, const std::string& prefix) {
  CHECK_THAT(succeed({prefix + "/bin/gpushim", "smoke", "opencl", "--require", "opencl"}),
             ContainsSubstring("passed"));
  succeed({"make", "-C", consumer.source("make"), "--always-make", "counted"},
          search_settings(prefix));
  CHECK(succeed({consumer.source("make/counted")}) == "counter_next: -1, COUNTER_LIMIT: 10\n");
  check_is_traced(consumer.source("make/counted"), "counter_next() = -1");
  succeed({prefix + "/bin/gpushim", "sdk", "--", "cc", consumer.source("drop_in/driver.c"),
           "-lcuda", "-o", consumer.scratch / "driver"});
  CHECK(needed_libraries(consumer.scratch / "driver") == Words{"[libc.so.6]"});
  succeed({prefix + "/bin/gpushim-gen", "bundle", "comgr", "--out", consumer.scratch / "bundle"});
}

}  // namespace

TEST_CASE(
    "find_package serves a C-only project and a mixed one, with no C++ library in a C program") {
  const Words languages =
      GENERATE(Words{}, Words{"-DALSO=CXX", "-DCMAKE_EXE_LINKER_FLAGS=-Wl,--no-as-needed"});
  const Consumer consumer;
  const Words options = languages + Words{"-DCMAKE_PREFIX_PATH=" + consumer.install()};
  consumer.build("package", options);
  consumer.check_runs(consumer.built("main"));
  check_is_traced(consumer.built("traced"), "cuInit(Flags=0) = CUDA_ERROR_NO_DEVICE");
  if (!languages.empty()) consumer.check_runs(consumer.built("main_cxx"));
  CHECK(needed_libraries(consumer.built("main")) == Words{"[libc.so.6]"});
  CHECK(symbols({"--dynamic", "--defined-only", consumer.built("libplugin.so")}) ==
        std::set<std::string>{"main"});
  CHECK_THAT(consumer.configure("package", options + Words{"-DAND=gpushim::cuda12"}).err,
             ContainsSubstring("GPUSHIM_cuda_SHIM"));
}

TEST_CASE("pkg-config serves Make and Meson, and no installed text has a path of the build") {
  const Consumer consumer;
  const std::string prefix = consumer.install();
  const Words settings = search_settings(prefix);
  succeed({"make", "-C", consumer.source("make"), "main", "older", "traced"}, settings);
  consumer.check_runs(consumer.source("make/main"));
  check_is_traced(consumer.source("make/traced"), "cuInit(Flags=0) = CUDA_ERROR_NO_DEVICE");
  CHECK(succeed({consumer.source("make/older")}, no_libraries()) == "cuInit " + no_device + "\n");
  CHECK(run({"grep", "-rIl", "-e", config::source.string() + "/", "-e", consumer.scratch / "first",
             prefix})
            .out == "");
  for (const std::string& api : default_apis)
    succeed({"pkg-config", "--libs", "gpushim-" + api, "gpushim-" + api + "-cxx"}, settings);
  if (run({"sh", "-c", "command -v meson"}).status != 0) missing("Meson is not installed");
  succeed({"meson", "setup", consumer.built(""), consumer.source("meson")}, settings);
  succeed({"ninja", "-C", consumer.built("")});
  consumer.check_runs(consumer.built("main"));
}

TEST_CASE("the compute layer comes through find_package and pkg-config, beside vendors' headers",
          "[slow]") {
  const Consumer consumer;
  const std::string prefix = consumer.install();
  consumer.build("compute",
                 {"-DCMAKE_PREFIX_PATH=" + prefix, "-DGPUSHIM_SOURCE=" + config::source.string()});
  for (const std::string& symbol :
       symbols({"--dynamic", "--defined-only", "--demangle", consumer.built("libplugin.so")})) {
    CHECK_THAT(symbol, !ContainsSubstring("gpushim"));
  }

  const std::string cuda = sdk("cuda-12.0") / "targets/x86_64-linux/include/cuda.h";
  const Words package = words_of(
      succeed({"pkg-config", "--cflags", "--libs", "gpushim-compute"}, search_settings(prefix)));
  succeed(compiler("clang", "c++17") + strict +
          Words{"-Wconversion", "-Wshadow", "-DCL_TARGET_OPENCL_VERSION=120", "-include", "CL/cl.h",
                "-include", cuda, config::source / "examples/pick_backend.cpp", "-o",
                consumer.built("made")} +
          package);
  for (const char* program : {"main", "made"}) {
    CHECK(succeed({consumer.built(program), "opencl"}) == "OpenCL: 1 4 9 16\n");
  }
}

TEST_CASE("the programs work from the .tar.gz and from the .deb", "[slow]") {
  const Consumer consumer;
  const fs::path packages = consumer.scratch / "packages";
  succeed({"cpack", "--config", config::build / "CPackConfig.cmake", "-B", packages});
  std::map<std::string, fs::path> made;
  for (const auto& file : fs::directory_iterator(packages)) made[file.path().extension()] = file;
  fs::create_directory(consumer.scratch / "tar");
  succeed({"tar", "-xf", made.at(".gz"), "--strip-components=1", "-C", consumer.scratch / "tar"});
  check_programs_work(consumer, consumer.scratch / "tar");
  if (!made.contains(".deb")) missing("dpkg-dev is not installed");
  CHECK_THAT(succeed({"dpkg-deb", "--field", made.at(".deb"), "Depends"}),
             ContainsSubstring("libclang1-") && ContainsSubstring("libclang-common-"));
  succeed({"dpkg-deb", "--extract", made.at(".deb"), consumer.scratch / "deb"});
  check_programs_work(consumer, consumer.scratch / "deb/usr");
}

TEST_CASE("programs for the vendors' SDKs change only their link lines", "[slow]") {
  const fs::path toolkit = sdk("nvcc-13.0") / "nvidia/cu13";
  const Consumer consumer;
  const std::string prefix = consumer.install();
  consumer.build("drop_in", {"-DCMAKE_PREFIX_PATH=" + prefix, "-DTOOLKIT=" + toolkit.string()});
  const Words package = words_of(
      succeed({"pkg-config", "--cflags", "--libs", "gpushim-cuda"}, search_settings(prefix)));
  for (const auto& [name, choice] : {std::pair{"nvcc_theirs", "-UOURS"}, {"nvcc_ours", "-DOURS"}}) {
    // The wheel has no lib64, where nvcc looks.
    const Result result =
        run(Words{toolkit / "bin/nvcc", choice, consumer.source("drop_in/beside_runtime.cu"), "-L",
                  toolkit / "lib", "-o", consumer.built(name)} +
            package);
    CHECK(result.err == "");
  }
  const Words fake{"GPUSHIM_CUDA_PATH=" + fake_library(consumer.scratch / "libcuda.so.1")};
  for (const char* program : {"driver_theirs", "driver_ours", "nvcc_theirs", "nvcc_ours"}) {
    CAPTURE(program);
    CHECK(succeed({consumer.built(program)}, no_libraries()) == "cuInit " + no_device + "\n");
    CHECK(succeed({consumer.built(program)}, fake) == "cuInit " + reached("cuInit") + "\n");
    if (has_nvidia_gpu())
      CHECK(succeed({consumer.built(program)}, machine_settings()) == "device 42\n");
  }
  for (const std::string program : {"opencl_theirs", "opencl_ours"}) {
    CHECK(succeed({consumer.built(program)}) == "1 4 9\n");
    CHECK_THAT(succeed({consumer.built(program)}, no_libraries()),
               Catch::Matchers::StartsWith("failed in "));
    const std::string headers = succeed({"ninja", "-C", consumer.built(""), "-t", "deps",
                                         "CMakeFiles/" + program + ".dir/opencl.cpp.o"});
    CHECK((headers.find("/usr/include/CL/cl.h") != std::string::npos) ==
          program.ends_with("theirs"));
  }
}

}  // namespace gpushim::test
