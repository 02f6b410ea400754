// The drop-in SDK for Windows. These run under Wine.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/consumer.hpp"
#include "support/fake.hpp"
#include "tool/wine.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;
using Catch::Matchers::StartsWith;

// Copies the command and the SDK to where an installation has them, and returns the SDK's folder.
fs::path copy_windows_sdk(const fs::path& prefix) {
  const std::string tool = windows_tool();
  const fs::path sdk = prefix / "lib/gpushim/sdk";
  fs::create_directories(prefix / "bin");
  fs::create_directories(sdk);
  fs::copy_file(tool, prefix / "bin/gpushim.exe");
  fs::copy(config::build / "cross/windows/gpushim/lib/gpushim/sdk", sdk,
           fs::copy_options::recursive | fs::copy_options::skip_symlinks);
  return sdk;
}

// It prints each argument on a line, and a variable's value for $NAME. With exit=N, it exits so.
std::string echo_program(const fs::path& file) {
  Scratch scratch;
  return build_for_windows(file, {"-municode", scratch.write("echo.c", R"(
#include <stdio.h>
#include <windows.h>
int wmain(int count, wchar_t** words) {
  static char text[99999];
  _setmode(1, 0x8000);
  for (int index = 1; index < count; ++index) {
    const wchar_t* word = *words[index] == '$' ? _wgetenv(words[index] + 1) : words[index];
    if (word && !wcsncmp(word, L"exit=", 5)) return _wtoi(word + 5);
    WideCharToMultiByte(CP_UTF8, 0, word ? word : L"unset", -1, text, sizeof text, 0, 0);
    puts(text);
  }
  return 0;
}
)")});
}

}  // namespace

TEST_CASE("an unchanged CMake project builds on the Windows SDK, and imports no vendor's DLL",
          "[.][windows]") {
  const Consumer consumer("drop_in");
  const std::string sdk = copy_windows_sdk(consumer.scratch / "moved here");
  // The compiler and CMake are this machine's, so the variables are set as gpushim.exe sets them.
  const Words settings{"CMAKE_PREFIX_PATH=" + sdk, "CUDAToolkit_ROOT=" + sdk + "/cuda",
                       "CUDA_PATH=" + sdk + "/cuda"};
  succeed({config::cmake, "-GNinja", "-S", consumer.source("cmake"), "-B", consumer.built(""),
           "--toolchain", config::source / "cmake/toolchains/windows.cmake",
           // A cross compiler does not read LIBRARY_PATH.
           "-DCMAKE_EXE_LINKER_FLAGS=-static \"-L" + sdk + "/lib\""},
          settings);
  succeed({config::cmake, "--build", consumer.built("")});
  for (const auto& [program, answers] : {std::pair{"opencl", "-1001 none\n"},
                                         {"nvidia", "100 100 11 6 9 1\n"},
                                         {"rocm", "100 11 1 7\n"}}) {
    CHECK(target().succeed({consumer.built(program)}, no_libraries()) == answers);
    for (const std::string& line : lines_of(succeed(
             {"x86_64-w64-mingw32-objdump", "-p", target().program(consumer.built(program))}))) {
      if (line.find("DLL Name:") != std::string::npos)
        CHECK_THAT(line, EndsWith("KERNEL32.dll") || EndsWith("msvcrt.dll"));
    }
  }
  CHECK(target().succeed({consumer.built("opencl")}) == "0 some\n");

  // A project file for Visual Studio spells out the toolkit's layout.
  succeed({target().cc, consumer.source("nvidia.c"), "-o", consumer.built("by_hand.exe"),
           "-I" + sdk + "/cuda/include", "-L" + sdk + "/cuda/lib/x64", "-lcuda", "-lcudart_static",
           "-lnvrtc", "-lnvJitLink", "-lnvml", "-lcublas", "-lOpenCL"});
  CHECK(target().succeed({consumer.built("by_hand")}, no_libraries()) == "100 100 11 6 9 1\n");
}

TEST_CASE("sdk puts its folders first in the variables of Windows's compilers", "[.][windows]") {
  const Scratch scratch;
  const fs::path prefix = scratch / outside_ascii;
  const std::string sdk = in_wine(copy_windows_sdk(prefix));
  const std::string echo = echo_program(scratch / "echo.exe");
  const std::string tool = prefix / "bin/gpushim.exe";
  const auto values = [&](const Words& names, const Words& settings) {
    return lines_of(wine(Words{tool, "sdk", "--", echo} + names, settings).out);
  };
  CHECK(wine({tool, "sdk"}).out == sdk + "\n");
  CHECK(values({"$INCLUDE", "$LIB", "$CPATH", "$CMAKE_PREFIX_PATH", "$CUDA_PATH"},
               {"Include=C:\\a;C:\\b", "LIB=C:\\c", "CPATH=", "CMAKE_PREFIX_PATH=C:\\d"}) ==
        Words{sdk + "\\include;C:\\a;C:\\b", sdk + "\\lib;" + sdk + R"(\cuda\lib\x64;C:\c)",
              sdk + "\\cpath", sdk + ";C:\\d", sdk + "\\cuda"});
  CHECK(values({"$INCLUDE", "$LIB"}, {}) == Words{"unset", "unset"});
  CHECK_THAT(values({"$PATH"}, {"CUDA_PATH=C:\\toolkit"}).at(0), EndsWith(R"(;C:\toolkit\bin)"));

  fs::rename(prefix, scratch / "plain");
  CHECK(wine({scratch / "plain/bin/gpushim.exe", "sdk", "--", echo, "$LDFLAGS"}, {"LDFLAGS=-s"})
            .out == "-LZ:" + scratch / "plain/lib/gpushim/sdk/lib -s\n");
  fs::rename(scratch / "plain", scratch / "a;b");
  CHECK_THAT(wine({scratch / "a;b/bin/gpushim.exe", "sdk", "--", echo}).err,
             ContainsSubstring("which has a ; in it"));
}

TEST_CASE("sdk finds a command as cmd does, and passes on its words and its status",
          "[.][windows]") {
  Scratch scratch;
  const fs::path folder = scratch / outside_ascii;
  const std::string echo = echo_program(folder / "my echo.exe");
  const Words sdk{windows_tool(), "sdk", "--"};
  const Words on_path{"WINEPATH=\"" + in_wine(folder) + "\""};
  const Words words{"a b",        "",  "--help", "\"",         R"(a\"b)",
                    R"(c:\a b\)", "*", "%PATH%", outside_ascii};
  CHECK(lines_of(wine(sdk + Words{echo} + words).out) == words);
  CHECK(lines_of(wine(sdk + Words{"my echo"} + words, on_path).out) == words);
  CHECK(wine(sdk + Words{echo, "exit=7"}).status == 7);

  scratch.write(folder / "build.bat", "@echo [%1] [%2]\r\n@exit /b 9\r\n");
  const Result batch = wine(sdk + Words{"build", "a b", "c"}, on_path);
  CHECK(batch.out == "[\"a b\"] [c]\r\n");
  CHECK(batch.status == 9);

  // This machine sees only 8 bits of a status, so cmd reports it.
  scratch.write("status.bat", "@\"" + in_wine(windows_tool()) +
                                  "\" sdk  --  \"my echo\"  exit=70000\r\n@echo %errorlevel%\r\n");
  CHECK(wine(sdk + Words{"status.bat"}, on_path, scratch.path()).out == "70000\r\n");

  const Result absent = wine(sdk + Words{"no-such-command"});
  CHECK(absent.status == 127);
  CHECK_THAT(absent.err, ContainsSubstring("cannot run no-such-command"));
  CHECK(wine(sdk + Words{in_wine(scratch.write("empty.exe", ""))}).status == 126);
}

TEST_CASE("the SDK's nvcc.exe answers CMake, and hands device code to a real one", "[.][windows]") {
  const Scratch scratch;
  const fs::path toolkit = copy_windows_sdk(scratch / outside_ascii) / "cuda";
  const std::string nvcc = toolkit / "bin/nvcc.exe";
  CHECK(wine({nvcc, "--version"}).out == succeed({toolkit / "bin/nvcc", "--version"}));
  CHECK_THAT(wine({nvcc, "-v", "__cmake_determine_cuda"}).out,
             StartsWith("#$ TOP=Z:" + toolkit.string() + "\n"));

  const std::string path = "WINEPATH=" + in_wine(toolkit / "bin");
  CHECK_THAT(wine({nvcc, "-c", "a.cu"}, {path}).err,
             ContainsSubstring("cannot compile device code"));
  echo_program(scratch / "real/nvcc.exe");
  const Result real =
      wine({nvcc, "-c", "a b.cu", "exit=2"}, {path + ";" + in_wine(scratch / "real")});
  CHECK(real.out == "-c\na b.cu\n");
  CHECK(real.status == 2);
}

}  // namespace gpushim::test
