// Which functions bind takes.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "bind/bound.hpp"
#include "generator/tiny_api.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

TEST_CASE("bind takes the library's own headers, and neither libc's nor another library's") {
  Bound bound(R"(#include <stdio.h>
#include "string.h"
#include "parts/quoted.h"
#include <mine_angled.h>
#include <alike.h>
#include <neighbour.h>
#include "other.h"
#include <zlib.h>
int puts(const char *);
int lib_main(other_type value, z_streamp stream, FILE *file);
)");
  bound.scratch.write("include/parts/quoted.h", "#include \"deeper.h\"\nint quoted(void);\n");
  bound.scratch.write("include/parts/deeper.h", "int deeper(void);\n");
  bound.scratch.write("include/mine_angled.h", "int angled(void);\n");
  bound.scratch.write("include/alike.h", "int lib_alike(void);\n");
  bound.scratch.write("include/neighbour.h", "int neighbour_open(void);\n");
  bound.scratch.write("elsewhere/other.h", "typedef int other_type;\nint other_open(void);\n");
  const Words clang{"--", "-I", bound.scratch / "elsewhere"};
  CHECK(bound.functions(clang) == Words{"deeper", "quoted", "angled", "lib_alike", "lib_main"});
  CHECK_THAT(bound.bind(clang).out,
             ContainsSubstring("not bound: stdio.h, string.h, neighbour.h, other.h, zlib.h"));
  CHECK(bound.functions(Words{"--own", "other.h", "--foreign", "parts/*"} + clang) ==
        Words{"angled", "lib_alike", "other_open", "lib_main"});
}

TEST_CASE("in a toolkit's folder, a quoted header with another family of functions is foreign") {
  Bound bound("#include \"runtime.h\"\n#include \"types.h\"\nint lib_main(shared value);\n");
  bound.scratch.write("include/runtime.h", "int runtime_start(void);\n");
  bound.scratch.write("include/types.h", "typedef int shared;\n");
  CHECK(bound.functions() == Words{"runtime_start", "lib_main"});
  for (const char* name : {"lib/libmine.so", "lib/libruntime.so.1", "lib/libthird.a"})
    bound.scratch.write(name, "");
  CHECK(bound.functions() == Words{"lib_main"});
}

TEST_CASE("a header that needs another before it gets that from -include") {
  const Bound bound("int lib_write(FILE *file);\n");
  CHECK_THAT(bound.bind().err, ContainsSubstring("lib.h:1: error: unknown type name 'FILE'"));
  check_sources_compile(bound.subject({"--", "-include", "stdio.h"}), "gcc");
}

TEST_CASE("several headers, from several folders, make one binding") {
  Bound bound("int first(void);\n");
  const std::string second =
      bound.scratch.write("another folder/second.h", "#if WANTED\nint second(void);\n#endif\n");
  CHECK(bound.functions({second, "--", "-DWANTED"}) == Words{"first", "second"});
  CHECK_THAT(bound.bind({bound.scratch.write("twin/lib.h", "")}).err,
             ContainsSubstring("are both included as <lib.h>"));
}

TEST_CASE("the options --only and --exclude narrow the functions, by glob, macro or list") {
  Bound bound(R"(int db_open_v2(void); int db_close(void); int db_init_(int); int net_send(void);
extern int counter;
#define db_open db_open_v2
#define db_init() db_init_(1)
)");
  CHECK(bound.functions({"--only", "db_*", "--exclude", "db_close"}) ==
        Words{"db_open_v2", "db_init_"});
  CHECK(bound.functions({"--only", "db_open,db_init"}) == Words{"db_open_v2", "db_init_"});
  CHECK(bound.functions({"--exclude", "db_open", "--exclude", "net_*"}) ==
        Words{"db_close", "db_init_"});
  const std::string list = bound.scratch.write(
      "list.txt", "\xEF\xBB\xBF# caf\xE9\r\nnet_send\r\n\r\n db_close # too\r\n");
  CHECK(bound.functions({"--only", list}) == Words{"db_close", "net_send"});
  CHECK(bound.bind({"--only", list}).err == "");
  CHECK_THAT(bound.bind({"--only", "counter"}).err,
             ContainsSubstring("variable counter is left out: cannot bind a data symbol"));
}

TEST_CASE("the spec that --write-spec saves gives the same binding, and can grow") {
  Bound bound(
      "#include \"more.h\"\n#ifdef __cplusplus\n#define NONE nullptr\n#endif\nstatus "
      "lib_open(void);\nint lib_count(void);\nextern int data;\n");
  bound.scratch.write("include/more.h",
                      "typedef enum { FINE, ABSENT, OLD } status;\nvoid lib_skip(void);\n");
  const std::string spec = bound.scratch / "mine.toml";
  const Words options{"--write-spec", spec,        "--on-failure", "ABSENT", "--on-failure",
                      "int=-1",       "--exclude", "lib_skip",     "--",     "-DTEXT=\"a\\b\""};
  REQUIRE(bound.bind(options).status == 0);
  const Words generate{
      "generate", spec, "--sdk", bound.scratch / "include", "--out", bound.scratch / "again"};
  CHECK_THAT(generator(generate).err, ContainsSubstring("variable data"));
  CHECK(differing(snapshot(bound.out), snapshot(bound.scratch / "again")) == Words{});
  CHECK(bound.bind(options).status == 0);

  bound.scratch.write(spec, read(spec) +
                                "status = \"status\"\nsuccess = \"FINE\"\nno_library = "
                                "\"ABSENT\"\nno_function = \"OLD\"\n");
  REQUIRE(generator(generate).status == 0);
  CHECK_THAT(read(bound.scratch / "again/include/gpushim/mine.hpp"),
             ContainsSubstring("inline void check("));
  check_sources_compile({spec, bound.scratch / "again", bound.scratch / "include"}, "gcc");
  CHECK_THAT(bound.bind(options).err,
             ContainsSubstring("mine.toml was not written by gpushim-gen"));
}

TEST_CASE("the option --write-spec keeps a saved spec that says the same in another layout") {
  Bound bound("int count(void);\n");
  const std::string saved = R"(format = 1
api = "mine"
languages = ["c11"]
keep_macros = ["*"]
report_unsupported = true

[[header]]
includes = ["lib.h"]

[library]
names = ["libmine.so.1"]
windows.names = ["libmine.dll"]

[failure]
value_by_type."int" = "-1"
)";
  const std::string spec = bound.scratch.write("mine.toml", saved);
  CHECK(bound.bind({"--write-spec", spec, "--on-failure", "int=-1"}).status == 0);
  CHECK_THAT(bound.bind({"--write-spec", spec, "--on-failure", "int=-2"}).err,
             ContainsSubstring("mine.toml was not written by gpushim-gen"));
  CHECK(read(spec) == saved);

  fs::remove(spec);
  REQUIRE(bound.bind({"--write-spec", spec}).status == 0);
  CHECK(lines_of(read(spec)).front() ==
        "# gpushim-gen generate THIS_FILE --sdk \"" + bound.scratch / "include" + "\" --out DIR");
}

}  // namespace gpushim::test
