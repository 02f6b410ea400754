// What MSVC refuses or reads in its own way, found without it.
#include <fmt/core.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "support/config.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

// From C++20 on, a class that declares any constructor is no aggregate.
constexpr const char* result_traits = R"(
template <typename Result, typename... Parameters> Result result_of(Result (*)(Parameters...));
template <typename Result> constexpr bool is_like_c = !__is_class(Result) || __is_aggregate(Result);
)";

// The functions that the source defines with C linkage, and that return a class with a constructor.
// MSVC refuses one (C2526) or warns of it (C4190) even if it is static, but gcc and clang do not.
Words c_functions_returning_classes(const std::string& source, const Words& options = {}) {
  Scratch scratch;
  const Words gcc = compiler("gcc", "c++20") + Words{"-w"};
  // Only a function that is not static shows C linkage, by a symbol that is not mangled.
  std::string text = gen::replace_all(
      succeed(gcc + options + Words{"-E", "-P", scratch.write("source.cpp", source)}),
      "static inline ", "inline ");
  succeed(gcc + Words{"-fkeep-inline-functions", "-c", scratch.write("kept.cpp", text), "-o",
                      scratch / "kept.o"});
  text += result_traits;
  for (const std::string& name : symbols({"--defined-only", "--extern-only", scratch / "kept.o"})) {
    if (!name.starts_with("_Z") && gen::is_identifier(name))
      text += fmt::format("static_assert(is_like_c<decltype(result_of({0}))>, \"{0}\");\n", name);
  }
  Words found;
  for (const std::string& line :
       lines_of(run(gcc + Words{"-fsyntax-only", scratch.write("asserted.cpp", text)}).err)) {
    if (line.find(" error: ") != std::string::npos) found.push_back(words_of(line).back());
  }
  return found;
}

}  // namespace

TEST_CASE("a C function that returns a C++ class is found") {
  CHECK(c_functions_returning_classes(R"(
template <typename T> struct pair { T x, y; pair() = default; };
struct sized { int x; sized(int x) : x(x) {} };
struct plain { int x; };
extern "C" {
static inline pair<int> make_pair() { return {}; }
inline sized make_sized() { return 1; }
static inline plain make_plain() { return {}; }
extern "C++" { static inline sized make_in_cxx() { return 1; } }
})") == Words{"make_pair", "make_sized"});
}

TEST_CASE("no inline C function of a binding returns a C++ class") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  CAPTURE(binding);
  const fs::path folder = config::source / "generated" / binding;
  // Otherwise a function of libstdc++'s gets C linkage, where <math.h> comes first.
  std::string source = "#include <cstddef>\n";
  for (const fs::path& file : fs::directory_iterator(folder / "include/gpushim")) {
    if (file.extension() == ".h") source += "#include \"" + file.string() + "\"\n";
  }
  for (const fs::path& file : fs::recursive_directory_iterator(folder / "vendor")) {
    if (file.extension() == ".h") source += "#include \"" + file.string() + "\"\n";
  }
  CHECK(c_functions_returning_classes(source, our_headers() + Words{"-I", folder / "vendor"}) ==
        Words{});
}

TEST_CASE("for MSVC, a C function may throw, and OpenCL's vectors are not aligned") {
  Scratch scratch;
  succeed(compiler("clang", "c++17") + our_headers() +
          Words{"--target=x86_64-pc-windows-msvc", "-ffreestanding", "-fsyntax-only", "-U__SSE2__",
                "-Xclang", "-fexternc-nounwind", scratch.write("main.cpp", R"(
#include <gpushim/opencl.h>
extern "C" int unmarked();
static_assert(noexcept(unmarked()), "this is what /EHsc does");
static_assert(!noexcept(clFinish(nullptr)));
static_assert(alignof(cl_float4) == 4 && alignof(cl_double16) == 8);
struct GPUSHIM_DETAIL_ALIGNED(32) of_another_api { char byte; };
static_assert(alignof(of_another_api) == 32);
)")});
}

}  // namespace gpushim::test
