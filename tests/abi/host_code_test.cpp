#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "model/json.hpp"
#include "spec_reader/targets.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

std::string host(const std::string& file) { return config::source / "tests/abi/host" / file; }

std::string output_of(const Words& command) {
  const Scratch scratch;
  succeed(command + Words{"-o", scratch / "program"});
  return succeed({scratch / "program"});
}

}  // namespace

TEST_CASE("host code for the vendor's header compiles against ours, with no warning") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject = Subject::with_any_minor(binding);
  Scratch scratch;
  // An API need not have a sample in host/. Then a file that only includes its headers stands in.
  const std::string sample = host(subject.api.name + ".c");
  const Words file{"-fsyntax-only",
                   fs::exists(sample) ? sample : scratch.write("includes.c", subject.includes())};
  CAPTURE(binding);
  succeed(compiler("gcc", "gnu11") + subject.vendor_options() + file);
  // AMD SMI's header needs a struct timespec, which came with C11.
  const char* oldest_c = subject.api.name == "amdsmi" ? "gnu99" : "c99";
  for (const char* family : {"gcc", "clang"}) {
    for (const char* standard : {oldest_c, "c11", "c++11", "c++14", "c++17", "c++20"}) {
      const bool is_between = standard == std::string("c++14") || standard == std::string("c++17");
      if (!is_between || is_thorough())
        succeed(compiler(family, standard) + strict + subject.our_options() + file);
    }
  }
}

TEST_CASE("the hand-written inline code behaves as the vendor's does", "[slow]") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject(binding);
  for (const auto& entry : fs::directory_iterator(host(""))) {
    if (!gen::matches_any({subject.api.name + "_*.cpp"}, entry.path().filename())) continue;
    const Words file{"-O1", entry.path()};
    CAPTURE(binding, file);
    const std::string vendors =
        output_of(compiler("gcc", "gnu++17") + subject.vendor_options() + file);
    REQUIRE_FALSE(vendors.empty());
    for (const auto& [family, standard] :
         {std::pair{"gcc", "c++11"}, {"gcc", "c++20"}, {"clang", "c++11"}, {"clang", "c++20"}}) {
      CHECK(output_of(compiler(family, standard) + strict + subject.our_options() + file +
                      cxx_archives(binding)) == vendors);
    }
  }
}

TEST_CASE("each C++ header compiles alone with no warning, in every view and without exceptions") {
  const Pin pin = pin_of(GENERATE(from_range(chosen_bindings())));
  Scratch scratch;
  std::string text;
  for (const auto& file :
       fs::directory_iterator(config::source / "generated" / pin.binding / "include/gpushim")) {
    if (file.is_regular_file())
      text += "#include <gpushim/" + file.path().filename().string() + ">\n";
  }
  const Words file =
      strict + our_headers() + Words{"-fsyntax-only", scratch.write("all.cpp", text)};
  // A machine may have an SDK where the compiler looks anyway.
  for (const std::string& header :
       words_of(succeed(compiler("clang", "c++20") + file + Words{"-MD", "-MF-"}))) {
    if (gen::matches_any({"/usr/local/*", "/usr/include/CL/*", "/usr/include/level_zero/*"},
                         header))
      FAIL(pin.binding << " includes " << header);
  }
  succeed(compiler("gcc", "c++17") + Words{"-fno-exceptions", "-fno-rtti", "-Wundef"} + file);
  const fs::path model = config::source / "generated" / pin.binding / "api.json";
  const gen::Spec spec = gen::with_targets(gen::read_spec(spec_path(pin.api)),
                                           gen::from_json(read(model), model).declarations);
  for (const gen::View& view : spec.views) {
    Words command = compiler("gcc", "c++17") + file;
    for (const std::string& macro : view.define) command.push_back("-D" + macro);
    if (!view.platform) succeed(command);
  }
}

// This uses clang in MSVC's mode, without Microsoft's SDK. So it shows only that no GNU extension
// is left in the bindings.
TEST_CASE("the bindings compile for a compiler with MSVC's extensions and none of GNU's") {
  Scratch scratch;
  for (const char* name : {"stdlib.h", "string.h"})
    scratch.write(name, "#include <stddef.h>\nvoid *memset(void *, int, size_t);\n");
  scratch.write("utility", "");
  std::string without_gnu =
      "#include <stddef.h>\n#include <stdint.h>\n#include <limits.h>\n#undef __clang__\n#undef "
      "__SSE2__\n#undef __has_attribute\n";
  for (const std::string word : {"__attribute__", "__asm__", "__extension__", "__atomic_load_n"})
    without_gnu += "#define " + word + " @\n";
  scratch.write("gnu.h", without_gnu);
  const Words msvc = Words{"--target=x86_64-pc-windows-msvc",
                           "-ffreestanding",
                           "-fno-exceptions",
                           "-fsyntax-only",
                           "-I",
                           scratch.path(),
                           "-include",
                           scratch / "gnu.h"} +
                     our_headers();
  for (const std::string& binding : chosen_bindings()) {
    const Pin pin = pin_of(binding);
    // These need more of Microsoft's headers than can be made up here.
    if (!gen::read_spec(spec_path(pin.api)).uses.empty() || pin.api == "amdsmi") continue;
    const fs::path folder = config::source / "generated" / pin.binding;
    succeed(compiler("clang", "c11") + msvc +
            Words{folder / "include/gpushim" / (pin.binding + ".h")});
    if (pin.api == "hip" || pin.api == "hiprtc")
      continue;  // As C++, these need the standard library.
    succeed(compiler("clang", "c++17") + msvc + Words{folder / "slots.cpp", folder / "shim.cpp"});
  }
}

TEST_CASE("an OpenCL target that is no version means the default, as in Khronos's header") {
  const auto [given, meant] = GENERATE(table<int, int>(
      {{120, 120}, {220, 220}, {300, 300}, {130, 310}, {121, 310}, {0, 310}, {320, 310}}));
  Scratch scratch;
  const std::string output = succeed(
      compiler("gcc", "c11") + strict + our_headers() +
      Words{"-E", "-P", "-DCL_TARGET_OPENCL_VERSION=" + std::to_string(given),
            scratch.write("target.c", "#include <gpushim/opencl.h>\nCL_TARGET_OPENCL_VERSION\n")});
  CHECK(words_of(output).back() == std::to_string(meant));
}

}  // namespace gpushim::test
