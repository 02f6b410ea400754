// Input as people save it, and input past the limits.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "bind/bound.hpp"
#include "generator/tiny_api.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

std::string repeated(const std::string& text, std::size_t count) {
  std::string all;
  for (std::size_t index = 0; index < count; ++index) all += text;
  return all;
}

// Each macro is twice the one before.
std::string doubling_macros(int levels) {
  std::string text = "#define M0 1\n";
  for (int level = 1; level <= levels; ++level)
    text += fmt::format("#define M{0} (M{1} + M{1})\n", level, level - 1);
  return text;
}

std::string saved_as(const std::string& way, const std::string& text) {
  if (way == "CRLF") return gen::replace_all(text, "\n", "\r\n");
  if (way == "CR") return gen::replace_all(text, "\n", "\r");
  if (way == "byte-order mark") return "\xEF\xBB\xBF" + text;
  if (way == "Latin-1") return gen::replace_all(text, "COMMENT", "\xA9 M\xFCller");
  return text.substr(0, text.size() - 1);
}

void check_bind_refused(const Bound& bound, const Words& options, const std::string& complaint) {
  const Result result = bound.bind(options);
  CHECK(result.status == 2);
  CHECK_THAT(result.err.substr(0, 2000), ContainsSubstring(complaint));
  CHECK_FALSE(fs::exists(bound.out));
}

}  // namespace

TEST_CASE("a header or a spec gives the same binding however it was saved") {
  const std::string way = GENERATE("CRLF", "CR", "byte-order mark", "Latin-1", "no last newline");
  CAPTURE(way);
  const std::string header =
      "#ifndef LIB_H /* COMMENT */\n#define LIB_H\n#define SUM(a, b) \\\n  ((a) + /* COMMENT */ "
      "\\\n  (b))\n"
      "#define GONE 1\n#undef GONE\n// COMMENT\nint add(int a,\n  int b);\n#endif\n";
  Bound bound(header);
  const std::string spec = bound.scratch / "a folder/mine.toml";
  REQUIRE(bound.bind({"--write-spec", spec}).status == 0);
  bound.scratch.write("the sdk/lib.h", saved_as(way, header));
  bound.scratch.write(spec, saved_as(way, "# COMMENT\n" + read(spec)));
  const std::string again = bound.scratch / "the output";
  REQUIRE(generator({"generate", spec, "--sdk", bound.scratch / "the sdk", "--out", again}).err ==
          "");
  CHECK(differing(snapshot(bound.out), snapshot(again)) == Words{});
}

TEST_CASE("quotes, backslashes and Latin-1 in names, paths and strings stay text") {
  Bound bound("#include <odd\"name.h>\n#define AUTHOR \"M\xFCller\"\nint count(void);\n");
  const std::string folder = R"(a "b" \c */ $d)";
  const std::string odd = bound.scratch.write(folder + "/odd\"name.h", "int other(void);\n");
  const std::string spec = bound.scratch / "mine.toml";
  REQUIRE(bound.bind({odd, "--write-spec", spec}).status == 0);
  const std::string title = R"(x"); */ #error {} \ ??/ /* \)";
  bound.scratch.write(spec, "title = '" + title + "'\n" + read(spec));
  REQUIRE(generator({"generate", spec, "--sdk", bound.scratch / "include", "--out", bound.out,
                     "--release", "1\\"})
              .err == "");
  check_sources_compile({spec, bound.out, bound.scratch / "include"}, "gcc");
  const std::string program = bound.build_program("main.c", R"(#include <gpushim/mine.h>
#include <stdio.h>
int main(void) { gpushim_load(gpushim_lib_mine()); printf("%s %s", AUTHOR, gpushim_error(gpushim_lib_mine())); })");
  CHECK_THAT(succeed({program}), Catch::Matchers::StartsWith("M\xFCller ") &&
                                     ContainsSubstring("Install " + title + ", or"));
}

TEST_CASE("a wrong option of bind is refused with its cause, and nothing is written") {
  const auto [options, complaint] = GENERATE(table<std::string, std::string>({
      {"absent.h", "there is no header absent.h"},
      {"math.h", "math.h is the C library's own header"},
      {"/tmp", "is not a regular file"},
      {"--library lib/libx.so", "would depend on the working directory"},
      {"--only cuont", "no function matches cuont"},
      {"--exclude cuont", "no function matches cuont"},
      {"--exclude *", "there is no function to bind"},
      {"--only absent.txt", "cannot read absent.txt"},
      {"--on-failure ABSNET", "ABSNET is not a macro or an enumerator"},
      {"--on-failure 0.5", "as in TYPE=0.5"},
      {"--on-failure itn=-1", "failure value for itn"},
      {"--on-failure int=1;x", "is not an expression"},
      {"--on-failure 1 --on-failure 2", "a second value"},
      {"-- --no-such-flag", "--no-such-flag"},
  }));
  check_bind_refused(Bound("int count(void);\n"), words_of(options), complaint);
}

TEST_CASE("a name that C++ or gpushim has taken is refused") {
  const std::string name = GENERATE("my-lib", "../x", "class", "int", "detail", "loader");
  const Bound bound("int count(void);\n");
  CHECK_THAT(
      generator({"bind", bound.header, "--name", name, "--library", "libx.so", "--out", bound.out})
          .err,
      ContainsSubstring("--name "));
  CHECK_FALSE(fs::exists(bound.out));
}

TEST_CASE("a header past a limit is refused, and nothing is written") {
  std::string chain = "#define C0 1\n";
  for (int link = 1; link < 2000; ++link) chain += fmt::format("#define C{} C{}\n", link, link - 1);
  const std::map<std::string, std::pair<std::string, std::string>> headers{
      {"pointers",
       {"int " + repeated("*", 65) + "f(void);",
        "lib.h:1: function f: its type nests deeper than the limit of 64"}},
      {"records", {repeated("struct {", 100) + "int x;" + repeated("} y;", 100), "limit of 64"}},
      {"brackets", {"enum { A = " + repeated("(", 5000), "bracket nesting level exceeded"}},
      {"stack", {"enum { A = " + repeated("~", 1000000) + "1 };", "nests too deeply"}},
      {"includes", {"#include \"lib.h\"\n", "nested too deeply"}},
      {"macros", {chain, "macros nest deeper than the limit of 1000"}},
      {"expansion",
       {doubling_macros(60) + "enum { A = M60 };", "reading it takes more than the limit"}},
      {"endless", {"#include \"/dev/zero\"\n", "reading it takes more than the limit"}},
      {"UTF-16", {std::string("\xFF\xFEi\0n\0t\0", 8), "UTF-16"}}};
  for (const auto& [label, row] : headers) {
    CAPTURE(label);
    check_bind_refused(Bound(row.first), {}, row.second);
  }
  const Bound large("");
  fs::resize_file(large.header, 65U << 20U);
  check_bind_refused(large, {}, "larger than the limit of 64 MiB");
}

TEST_CASE("a header just inside the limits is bound, and its api.json opens again") {
  const Bound bound(doubling_macros(60) + "int " + repeated("*", 62) + "f(void);\nstruct top {" +
                    repeated("struct {", 62) + "int x;" + repeated("} y;", 62) + "};\n");
  CHECK(bound.functions() == Words{"f"});
}

TEST_CASE("a spec or an api.json past a limit, or broken, is refused, and nothing is written") {
  Bound bound("struct pair { int first; };\nint count(void);\n");
  const std::string spec = bound.scratch / "mine.toml";
  REQUIRE(bound.bind({"--write-spec", spec}).status == 0);
  const std::string api = read(bound.out + "/api.json");
  const std::map<std::string, std::pair<std::string, std::string>> inputs{
      {"limit of 1 MiB", {repeated("#", 1100000), api}},
      {"save it as UTF-8",
       {std::string("\xFF\xFE"
                    "f\0",
                    4),
        api}},
      {"maximum nested value depth", {"a = " + repeated("[", 1000), api}},
      {"nests too deeply", {repeated("a.", 400000) + "a = 1", api}},
      {"limit of 256", {read(spec), repeated("[", 100000)}},
      {"unexpected end of input", {read(spec), ""}},
      {"is not a C name", {read(spec), gen::replace_all(api, "\"count\"", "\"f(); int g\"")}},
      {"3 is not an alignment",
       {read(spec), gen::replace_all(api, "\"alignment\":4", "\"alignment\":3")}},
      {"key 'bit_offset' not found", {read(spec), gen::replace_all(api, "bit_offset", "offset")}}};
  for (const auto& [complaint, files] : inputs) {
    const Result result =
        generator({"emit", bound.scratch.write("bad.toml", files.first),
                   bound.scratch.write("bad.json", files.second), "--out", bound.scratch / "new"});
    CHECK(result.status == 2);
    CHECK_THAT(result.err, ContainsSubstring(complaint) && ContainsSubstring("bad."));
    CHECK_FALSE(fs::exists(bound.scratch / "new"));
  }
  CHECK_THAT(generator({"emit", spec, "/dev/zero", "--out", bound.scratch / "new"}).err,
             ContainsSubstring("limit of 64 MiB"));
}

}  // namespace gpushim::test
