// What a call to a user's library does when it cannot be made.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <csignal>

#include "bind/bound.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

constexpr const char* results_header = R"(#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#define BROKEN (-300)
typedef enum { FINE, ABSENT = 5 } status;
typedef struct { int x; } pair;
status start(void);
int count(void);
size_t length(void);
uint8_t small(void);
_Bool is_set(void);
double ratio(void);
pair both(void);
FILE *stream(void);
const char *text(void);
void reset(void);
_Noreturn void fatal(void);
)";

constexpr const char* results_program = R"(#include <gpushim/mine.h>
#include <setjmp.h>
#include <string.h>
static jmp_buf back;
static void handler(gpushim_library *library, const char *symbol, const char *reason, void *mode) {
  printf("%s %d %d ", symbol, strstr(reason, "libmine.so.1") != NULL, gpushim_status(library));
  fflush(stdout);
  if (!strcmp(mode, "jump")) longjmp(back, 1);
}
#define SHOW(name, pattern, value) if (!strcmp(argv[1], #name)) printf(pattern, value)
int main(int argc, char **argv) {
  if (argc > 2) gpushim_set_failure_handler(gpushim_lib_mine(), handler, argv[2]);
  if (setjmp(back)) return puts("jumped") < 0;
  SHOW(start, "%d", start()); SHOW(count, "%d", count()); SHOW(length, "%td", (ptrdiff_t)length());
  SHOW(small, "%d", small()); SHOW(is_set, "%d", is_set()); SHOW(ratio, "%g", ratio());
  SHOW(both, "%d", both().x); SHOW(stream, "%d", stream() == NULL); SHOW(text, "[%s]", text());
  SHOW(reset, "%s", (reset(), "on")); SHOW(fatal, "%s", (fatal(), "on"));
})";

std::string outcome(const Words& command) {
  const Result result = run(command);
  return result.out + (result.status == 128 + SIGABRT ? "abort" : "");
}

}  // namespace

TEST_CASE("a function returns only a failure value that suits its type, and otherwise aborts") {
  const auto [options, expected] = GENERATE(table<std::string, std::string>({
      {"", "abort abort abort abort abort abort abort abort abort abort abort"},
      {"--on-failure BROKEN", "-300 -300 -300 abort abort abort abort 1 [] on abort"},
      {"--on-failure ABSENT --on-failure double=-0.5 --on-failure pair={} --on-failure size_t=0 "
       "--on-failure is_*=false",
       "5 abort 0 abort 0 -0.5 0 1 [] on abort"},
      {"--on-failure int=-1", "abort -1 abort abort abort abort abort abort abort abort abort"},
  }));
  CAPTURE(options);
  Bound bound(results_header);
  REQUIRE(bound.bind(words_of(options)).status == 0);
  const std::string program = bound.build_program("main.c", results_program);
  Words seen;
  for (const std::string& name :
       words_of("start count length small is_set ratio both stream text reset fatal"))
    seen.push_back(outcome({program, name}));
  CHECK(seen == words_of(expected));
}

TEST_CASE(
    "with no failure value, the reason is printed, and a handler can leave but gives no result") {
  Bound bound(results_header);
  CHECK_THAT(bound.bind().out, ContainsSubstring("all abort") && ContainsSubstring("--on-failure"));
  const std::string program = bound.build_program("main.c", results_program);
  CHECK_THAT(run({program, "count"}).err, ContainsSubstring("count cannot be called") &&
                                              ContainsSubstring("libmine.so.1") &&
                                              ContainsSubstring("GPUSHIM_MINE_PATH"));
  CHECK(outcome({program, "count", "jump"}) == "count 1 2 jumped\n");
  CHECK(outcome({program, "count", "return"}) == "count 1 2 abort");
  CHECK(outcome({program, "reset", "return"}) == "reset 1 2 on");
  CHECK(outcome({program, "fatal", "return"}) == "fatal 1 2 abort");

  const Words settings = bound.build_library("int count(void) { return 3; }\n");
  CHECK(succeed({program, "count"}, settings) == "3");
  CHECK_THAT(run({program, "start"}, settings).err,
             ContainsSubstring("start is missing from " + bound.scratch / "lib"));
  // A library with another soname may have another ABI.
  fs::rename(bound.scratch / "lib/libmine.so.1", bound.scratch / "lib/libmine.so");
  CHECK(run({program, "count"}, settings).status == 128 + SIGABRT);
}

TEST_CASE("a failure value may come from a header that is not bound") {
  Bound bound("#include <errno.h>\n#include <base.h>\nstatus start(void);\nint count(void);\n");
  bound.scratch.write("other/base.h", "typedef enum { UP, DOWN = 9 } status;\n");
  REQUIRE(bound
              .bind({"--on-failure", "DOWN", "--on-failure", "int=EIO", "--foreign", "base.h", "--",
                     "-I" + bound.scratch / "other"})
              .status == 0);
  fs::copy_file(bound.scratch / "other/base.h", bound.out + "/include/base.h");
  const std::string program = bound.build_program("main.c", R"(#include <gpushim/mine.h>
int main(void) { return start() != DOWN || count() != EIO; })");
  succeed({program});
}

TEST_CASE("a library can be named by its absolute path, and by several names in order") {
  Bound bound("int count(void);\n");
  const Words settings = bound.build_library("int count(void) { return 3; }\n");
  const std::string odd = bound.scratch / R"(a "quoted" \n ??/ #1 100%.so)";
  fs::create_directories(fs::path(odd).parent_path());
  fs::copy_file(bound.scratch / "lib/libmine.so.1", odd);
  REQUIRE(bound.bind({"--library", odd}).status == 0);
  const std::string program = bound.build_program("main.c", R"(#include <gpushim/mine.h>
#include <stdio.h>
int main(void) { printf("%d", count()); printf(" %s", gpushim_path(gpushim_lib_mine())); })");
  CHECK(succeed({program}) == "3 " + odd);
  CHECK(succeed({program}, settings) == "3 " + bound.scratch / "lib/libmine.so.1");
}

}  // namespace gpushim::test
