// What a header gives only to C++, or only with a switch, is bound or reported.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "bind/bound.hpp"
#include "generator/tiny_api.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

std::string only_in_cxx(const std::string& text) {
  return "\n#ifdef __cplusplus\n" + text + "\n#endif\n";
}

bool compiles_with_binding(Bound& bound, const std::string& code, const Words& options = {}) {
  const std::string source = bound.scratch.write("use.cpp", "#include <gpushim/mine.h>\n" + code);
  return run(compiler("gcc", "c++17") + our_headers() + options +
             Words{"-fsyntax-only", "-I", bound.out + "/include", source})
             .status == 0;
}

}  // namespace

TEST_CASE("a C function that only C++ sees is called, with its default arguments") {
  Bound bound(in_c_linkage("int whole(int value);\n" +
                           only_in_cxx("int scaled(int value, int factor = 3);")));
  REQUIRE(bound.bind({"--on-failure", "-1"}).err == "");
  const Words settings = bound.build_library("int scaled(int a, int b) { return a * b; }\n");
  const std::string program = bound.build_program("main.cpp", R"(#include <gpushim/mine.hpp>
#include <cstdio>
int main() { std::printf("%d %d", scaled(2), gpushim::mine::scaled(5)); })");
  CHECK(succeed({program}, settings) == "6 15");
}

TEST_CASE("a constructor that only sets fields is carried over, and so are fields' defaults") {
  Bound bound("struct extent { int x, y;" +
              only_in_cxx("constexpr extent(int a = 1, int b = 1) : x(a), y(b) {}") +
              "};\nstruct options { int level" + only_in_cxx("= 7") + ";};\n" +
              in_c_linkage("int run(struct extent size, struct options *how);\n"));
  REQUIRE(bound.bind().err == "");
  CHECK(compiles_with_binding(bound, "static_assert(extent{4}.y == 1 && options{}.level == 7);"));
}

TEST_CASE("a constructor that cannot be carried over is reported, and its uses do not compile") {
  Bound bound("struct extent { int x, y;" +
              only_in_cxx("extent() = default; extent(int a) : x(a), y(2 * a) {}") + "};\n" +
              in_c_linkage("int run(struct extent *size);\n"));
  CHECK_THAT(bound.bind().err, ContainsSubstring("extent"));
  CHECK(compiles_with_binding(bound, "extent size;"));
  CHECK_FALSE(compiles_with_binding(bound, "extent size{4};"));
}

TEST_CASE("a call to a C++ overload that is left out does not reach the C function") {
  Bound bound(in_c_linkage("int put(int value);\n") +
              only_in_cxx("inline int put(double value) { return put(int(value * 100)); }"));
  CHECK_THAT(bound.bind().err, ContainsSubstring("put"));
  CHECK(compiles_with_binding(bound, "int result = put(1);"));
  CHECK_FALSE(compiles_with_binding(bound, "int result = put(0.5);"));
}

TEST_CASE("a shared header that follows ours still gives its inline functions") {
  Bound bound("#include \"common.h\"\nint run(pair *values);\n");
  bound.scratch.write("include/common.h", R"(#ifndef COMMON_H
#define COMMON_H
typedef struct { int x, y; } pair;
static inline int sum(pair values) { return values.x + values.y; }
#endif
)");
  REQUIRE(bound.bind().status == 0);
  CHECK(compiles_with_binding(bound, "#include <common.h>\nint total = sum({1, 2});",
                              {"-I", bound.scratch / "include"}));
  CHECK(compiles_with_binding(bound, "pair without_the_header;"));
}

TEST_CASE("a switch is reported if it changes a symbol or a layout, and only then") {
  const Bound bound(R"(#ifdef LIB_WIDE
typedef long long position;
#else
typedef int position;
#endif
#if LIB_VERSIONED
#define seek seek_v2
#endif
#ifdef LIB_VERBOSE
#define LIB_BANNER "hello"
#endif
int seek(position where);
)");
  CHECK_THAT(bound.bind().err, ContainsSubstring("without -DLIB_WIDE") &&
                                   ContainsSubstring("without -DLIB_VERSIONED") &&
                                   !ContainsSubstring("LIB_VERBOSE"));
  CHECK_THAT(bound.bind({"--", "-DLIB_WIDE"}).err, !ContainsSubstring("LIB_WIDE"));
}

}  // namespace gpushim::test
