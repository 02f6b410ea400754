// The programs link bindings that gpushim_add_binding made from the real headers.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "abi/probe.hpp"
#include "bind/bound.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

std::string program_with(const std::string& library) {
  const fs::path program = config::programs / ("with_" + library);
  if (!fs::exists(program)) missing("the headers of " + library + " are not installed");
  return program;
}

}  // namespace

TEST_CASE("the bindings of real headers keep their ABI, and have every function of the library's") {
  const auto [header, library] =
      GENERATE(table<std::string, std::string>({{"zlib.h", "libz.so.1"},
                                                {"sqlite3.h", "libsqlite3.so.0"},
                                                {"vulkan/vulkan.h", "libvulkan.so.1"},
                                                {"level_zero/ze_api.h", "libze_loader.so.1"}}));
  CAPTURE(header);
  if (!fs::exists("/usr/include/" + header)) missing(header + " is not installed");
  Scratch scratch;
  const Subject subject =
      bind_subject({header, "--name", "real", "--library", library}, "/usr/include", scratch);
  CHECK(probe_differences(subject, compiler("gcc", "gnu11")) == Words{});
  CHECK(probe_differences(subject, compiler("gcc", "gnu++17")) == Words{});

  const auto mentioned =
      gen::identifiers_in(succeed({"gcc", "-E", "-P", scratch.write("all.c", subject.includes())}));
  const std::string file = words_of(succeed({"gcc", "-print-file-name=" + library})).at(0);
  std::set<std::string> accounted;
  for (const gen::Declaration& declaration : subject.api.declarations)
    accounted.insert(declaration.name);
  for (const gen::Omission& omission : subject.api.omissions) {
    if (omission.kind == gen::Omission::Kind::variable) accounted.insert(omission.name);
  }
  Words exported;
  std::ranges::set_intersection(symbols({"--dynamic", "--defined-only", file}), mentioned,
                                std::back_inserter(exported));
  CHECK(exported.size() > 50);
  CHECK(std::ranges::includes(accounted, exported));
}

TEST_CASE("the bindings of NVML and cuBLAS keep their ABI, and take nothing of CUDA's runtime") {
  const fs::path toolkit = sdk("nvcc-13.0") / "nvidia/cu13/include";
  const fs::path cublas = sdk("cublas-13.1") / "targets/x86_64-linux/include";
  for (const auto& [header, start] :
       {std::pair{toolkit / "nvml.h", "nvml"}, {cublas / "cublas_v2.h", "cublas"}}) {
    const Scratch scratch;
    const Subject subject =
        bind_subject({header, "--name", start, "--library", "libx.so", "--", "-isystem", toolkit},
                     header.parent_path(), scratch);
    CHECK(probe_differences(subject, compiler("gcc", "gnu11")) == Words{});
    Words functions;
    for (const gen::Declaration& declaration : subject.api.declarations) {
      if (declaration.kind == gen::Declaration::Kind::function)
        functions.push_back(declaration.name);
    }
    CHECK(std::erase_if(functions, [prefix = start](const std::string& name) {
            return name.starts_with(prefix);
          }) > 300);
    CHECK(functions == Words{});
  }
}

TEST_CASE("zlib writes a file that gzip reads") {
  const Scratch scratch;
  const Words command{program_with("zlib"), scratch / "a.gz"};
  CHECK(succeed(command) == "text 42 0.25\ncbf43926\n");
  CHECK(succeed({"gzip", "-dc", scratch / "a.gz"}) == "text 42 0.25\n");
  CHECK(succeed(command, {"GPUSHIM_DISABLE=zlib"}) == "no zlib: -2 []\n");
}

TEST_CASE("SQLite answers a query") {
  const Words command{program_with("sqlite")};
  CHECK(succeed(command) == "it's 7\n");
  CHECK(succeed(command, {"GPUSHIM_SQLITE3_PATH=/nowhere"}) == "no SQLite: 1\n");
}

TEST_CASE("a binding of the user's own is traced, but not its buffers or its variable arguments") {
  const Scratch scratch;
  const Result zlib = run({program_with("zlib"), scratch / "a.gz"}, {"GPUSHIM_TRACE=1"});
  CHECK(zlib.out == "text 42 0.25\ncbf43926\n");
  CHECK_THAT(zlib.err, ContainsSubstring("=\"" + scratch / "a.gz" + "\", ") &&
                           ContainsSubstring("\ngzprintf(...)") && !ContainsSubstring("123456789"));
  const Result sqlite = run({program_with("sqlite")}, {"GPUSHIM_TRACE=1"});
  CHECK(sqlite.out == "it's 7\n");
  CHECK_THAT(sqlite.err, ContainsSubstring("sqlite3_open(filename=\":memory:\", ppDb=→0x") &&
                             ContainsSubstring("zSql=0x") && ContainsSubstring("iCol=1) = 7  "));
  CHECK_THAT(run({program_with("vulkan")}, {"GPUSHIM_TRACE=errors", "GPUSHIM_DISABLE=vulkan"}).err,
             ContainsSubstring(") = VK_ERROR_INCOMPATIBLE_DRIVER"));
}

TEST_CASE("Vulkan's loader lists its extensions") {
  const Words command{program_with("vulkan")};
  CHECK_THAT(succeed(command),
             ContainsSubstring("VK_EXT_debug_utils\n") && ContainsSubstring("version 1\nfound\n"));
  CHECK(succeed(command, {"GPUSHIM_DISABLE=vulkan"}) ==
        "no Vulkan: VK_ERROR_INCOMPATIBLE_DRIVER\n");
}

TEST_CASE("Level Zero's loader answers") {
  const Words command{program_with("level_zero")};
  CHECK(succeed(command) == "1 1 1 []\n");
  CHECK(succeed(command, {"GPUSHIM_DISABLE=ze"}) == "no Level Zero\n");
}

TEST_CASE("without their libraries, NVML and cuBLAS give the codes that were named") {
  const Words nvml{program_with("nvml")};
  const Words cublas{program_with("cublas")};
  CHECK(succeed(nvml, {"GPUSHIM_DISABLE=nvml"}) == "no NVML: 12\n");
  CHECK(succeed(cublas, {"GPUSHIM_DISABLE=cublas"}) == "no cuBLAS: 1\n");
}

TEST_CASE("NVML describes the GPU, and cuBLAS multiplies as the CPU does") {
  const Words nvml{program_with("nvml")};
  const Words cublas{program_with("cublas")};
  if (!has_nvidia_gpu()) skip("there is no NVIDIA GPU");
  CHECK_THAT(succeed(nvml, machine_settings()),
             ContainsSubstring("NVIDIA") && ContainsSubstring(": adds up"));
  CHECK(succeed(cublas, machine_settings()) == "851 of 851\n");
}

}  // namespace gpushim::test
