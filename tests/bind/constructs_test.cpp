// Each header under cases/ has one construct. Its .expected file has what bind reports and
// declares.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "abi/probe.hpp"
#include "bind/bound.hpp"
#include "support/config.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

namespace {

Words construct_names() {
  Words names;
  for (const auto& file : fs::directory_iterator(config::source / "tests/bind/cases")) {
    if (file.path().extension() == ".h") names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::string construct(const std::string& name, const std::string& extension = ".h") {
  return read(config::source / "tests/bind/cases" / (name + extension));
}

}  // namespace

TEST_CASE("bind declares or reports each construct as expected") {
  const std::string name = GENERATE(from_range(construct_names()));
  CAPTURE(name);
  const Bound bound(construct(name) + "void anchor(void);\n");
  const Result result = bound.bind();
  REQUIRE(result.status == 0);
  const std::string header = read(bound.out + "/include/gpushim/mine.h");
  const std::string before = "extern \"C\" {\n#endif\n\n";
  const std::size_t start = header.find(before) + before.size();
  CHECK(result.err + header.substr(start, header.find("void anchor") - start) ==
        construct(name, ".expected"));
}

TEST_CASE("the constructs keep their ABI, and compile as C and C++ with no warning") {
  std::string all;
  for (const std::string& name : construct_names()) all += construct(name);
  const Bound bound(all);
  const Subject subject = bound.subject();
  for (const char* family : {"gcc", "clang"}) {
    CHECK(probe_differences(subject, compiler(family, "gnu11")) == Words{});
    check_sources_compile(subject, family);
  }
}

TEST_CASE("variable arguments reach the library, on the first call and the second", "[cross]") {
  Bound bound(R"(#include <stdarg.h>
typedef struct { long long parts[4]; } large;
int format(char *text, double first, const char *pattern, ...);
int format_list(char *text, const char *pattern, va_list arguments);
large gather(int count, ...);
int absent(int count, ...);
)");
  REQUIRE(bound.bind({"--on-failure", "absent=-7"}).status == 0);
  const Words settings = bound.build_library(R"(#include <stdio.h>
#include "lib.h"
int format_list(char *text, const char *pattern, va_list arguments) { return vsprintf(text, pattern, arguments); }
int format(char *text, double first, const char *pattern, ...) {
  va_list rest;
  va_start(rest, pattern);
  return vsprintf(text + sprintf(text, "%g ", first), pattern, rest);
}
large gather(int count, ...) {
  large all = {{0}};
  va_list rest;
  va_start(rest, count);
  for (int index = 0; index < count; ++index) all.parts[index] = va_arg(rest, int);
  return all;
})");
  // The arguments outnumber every target's registers, and the handler overwrites those registers.
  const std::string program = bound.build_program("main.cpp", R"(#include <gpushim/mine.hpp>
#include <cstdio>
#define ARGUMENTS text, 0.5, "%d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %d %g %s", \
  1, 1.5, 2, 2.5, 3, 3.5, 4, 4.5, 5, 5.5, 6, 6.5, 7, 7.5, 8, 8.5, 9, 9.5f, "end"
char text[200];
void through_list(const char* pattern, ...) {
  va_list rest;
  va_start(rest, pattern);
  format_list(text, pattern, rest);
  std::puts(text);
}
void mend(gpushim_library* library, const char*, const char*, void*) {
  std::snprintf(text, sizeof text, "%g%g%g%g%g%g%g%g", -1., -1., -1., -1., -1., -1., -1., -1.);
  gpushim_set_path(library, nullptr);
}
int main(int argc, char**) {
  gpushim_set_path(gpushim_lib_mine(), "/nowhere");
  gpushim_set_failure_handler(gpushim_lib_mine(), mend, nullptr);
  for (int call = 0; call < 2; ++call) {
    argc > 1 ? gpushim::mine::format(ARGUMENTS) : format(ARGUMENTS);
    std::puts(text);
    const large all = argc > 1 ? gpushim::mine::gather(3, 4, 5, 6) : gather(3, 4, 5, 6);
    through_list("%d %g", int(all.parts[0] + all.parts[2]), 0.25);
    std::printf("%d\n", argc > 1 ? gpushim::mine::absent(1, 2) : absent(1, 2));
  }
  gpushim_set_failure_handler(gpushim_lib_mine(), [](gpushim_library*, const char* symbol, const char*, void*) { throw symbol; }, nullptr);
  try { absent(0); } catch (const char* symbol) { std::puts(symbol); }
})");
  const Words once{"0.5 1 1.5 2 2.5 3 3.5 4 4.5 5 5.5 6 6.5 7 7.5 8 8.5 9 9.5 end", "10 0.25",
                   "-7"};
  CHECK(lines_of(target().succeed({program}, settings)) == once + once + Words{"absent"});
  CHECK(lines_of(target().succeed({program, "wrappers"}, settings)) ==
        once + once + Words{"absent"});
}

TEST_CASE("labels, packed values, function results and variable arrays reach the library",
          "[cross]") {
  Bound bound(R"(struct __attribute__((packed)) wire { char tag; int value; };
struct wire next(struct wire value);
int (*pick(int new))(int);
int renamed(void) __asm__("renamed_v2");
int gone(void) __asm__("gone_v2");
double trace(int n, const double matrix[n][n]);
)");
  REQUIRE(bound.bind({"--on-failure", "-1"}).status == 0);
  const Words settings = bound.build_library(R"(#include "lib.h"
struct wire next(struct wire value) { return (struct wire){value.tag + 1, value.value + 1}; }
static int twice(int x) { return 2 * x; }
int (*pick(int new))(int) { return new ? twice : 0; }
int renamed(void) { return 2; }
int old_renamed(void) __asm__("renamed");
int old_renamed(void) { return 1; }
int old_gone(void) __asm__("gone");
int old_gone(void) { return 1; }
double trace(int n, const double matrix[n][n]) { return matrix[0][0] + matrix[n - 1][n - 1]; }
)");
  const std::string program = bound.build_program("main.c", R"(#include <gpushim/mine.h>
#include <stdio.h>
int main(void) {
  const struct wire wire = next((struct wire){1, 70000});
  const double matrix[2][2] = {{1, 2}, {3, 4}};
  printf("%d %d %d %d %d %g", wire.tag, wire.value, pick(1)(21), renamed(), gone(), trace(2, matrix));
  printf(" %d %d\n", GPUSHIM_HAS(gpushim_lib_mine(), renamed), GPUSHIM_HAS(gpushim_lib_mine(), gone));
})");
  CHECK(target().succeed({program}, settings) == "2 70001 42 2 -1 5 1 0\n");
}

}  // namespace gpushim::test
