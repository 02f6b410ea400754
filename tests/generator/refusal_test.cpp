#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "generator/tiny_api.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// Generates once, lets `spoil` break the input, and requires the next run to change nothing.
template <typename Spoil>
void check_refused(const std::string& complaint, const Spoil& spoil) {
  TinyApi tiny("#define TINY 1\n");
  REQUIRE(tiny.generate().status == 0);
  const Words command = spoil(tiny);
  const auto before = snapshot(tiny.scratch.path());
  const Result result = command.empty() ? tiny.generate() : generator(command);
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring(complaint));
  CHECK(differing(before, snapshot(tiny.scratch.path())) == Words{});
}

}  // namespace

TEST_CASE(
    "a header that cannot be bound stops the generator at its line, and the output stays whole") {
  const auto row = GENERATE(table<std::string, std::string>({
      {"int fine;\nint broken(;\n", "tiny.h:2: error"},
      {"\n\n#include <absent.h>\n", "tiny.h:3: fatal error: 'absent.h' file not found"},
      {"#ifdef TINY_OPTION\n#error no option\n#endif\n", "view \"option\""},
      {"\nextern int counter;\n", "tiny.h:2: variable counter: cannot bind a data symbol"},
      {"static inline int twice(int x) { return 2 * x; }\n",
       "inline function twice: cannot bind a function body"},
      {"typedef _Atomic(int) shared;\n", "type shared: cannot bind the type _Atomic(int)"},
      {"#ifdef __cplusplus\ntemplate <class T> T first();\n#endif\n", "template first"},
      {"#ifdef __cplusplus\nextern \"C\"\n#endif\nlong ticks(void);\n", "ticks returns long"},
  }));
  check_refused(std::get<1>(row), [&](TinyApi& tiny) {
    tiny.scratch.write(tiny.sdk + "/include/tiny.h", std::get<0>(row));
    return Words{};
  });
}

TEST_CASE("a wrong spec is refused with the place and the cause") {
  const auto row = GENERATE(table<std::string, std::string, std::string>({
      {"default_major", "defualt_major",
       "tiny.toml:3: unknown key defualt_major; the nearest valid key is default_major"},
      {"name = \"libtiny.so.1\"", "name = 1", "tiny.toml:8: name must be a string"},
      {"api = \"tiny\"", "", "the key api is missing"},
      {"api = \"tiny\"", "api = \"../tiny\"", "api must be a C identifier"},
      {"api = \"tiny\"", "api = tiny", "tiny.toml:2: "},
      {"major = \"1\"", "major = \"1\", typedef_minor_unit = 0",
       "tiny.toml:5: typedef_minor_unit must be at least 1"},
      {"format = 1", "format = 1\nlanguages = [\"c11\", \"c89\"]", "languages may hold"},
      {"format = 1", "format = 2", "its format is 2"},
      {"\"tiny.h\"", "\"other.h\"", "has no other.h"},
      {"\"tiny.h\"", "\"../tiny.h\"", "relative to the SDK's include folder"},
      {"library = { ", "library = { basic_symbols = [\"absent\"], ", "names the function absent"},
      {"\"TINY_OK\"", "\"TINY_KO\"", "TINY_KO"},
  }));
  check_refused(std::get<2>(row), [&](TinyApi& tiny) {
    tiny.scratch.write(tiny.spec,
                       gen::replace_all(TinyApi::usual_spec(), std::get<0>(row), std::get<1>(row)));
    return Words{};
  });
}

TEST_CASE("a difference between views that no condition explains is refused") {
  check_refused("EXTRA is seen only in the views option", [](TinyApi& tiny) {
    tiny.scratch.write(tiny.spec,
                       gen::replace_all(TinyApi::usual_spec(), "\"defined(TINY_OPTION)\"", ""));
    tiny.scratch.write(tiny.sdk + "/include/tiny.h", "#ifdef TINY_OPTION\n#define EXTRA\n#endif\n");
    return Words{};
  });
}

TEST_CASE("the lines that a refusal prints make the spec work") {
  TinyApi tiny("extern int counter;\nstatic inline int twice(int x) { return 2 * x; }\n");
  const std::string advice = tiny.generate().err;
  REQUIRE_THAT(advice, ContainsSubstring("[[omit]]"));
  tiny.scratch.write(tiny.spec, TinyApi::usual_spec() + advice.substr(advice.find("[[omit]]")));
  CHECK(tiny.generate().status == 0);

  tiny.scratch.write(tiny.spec,
                     gen::replace_all(TinyApi::usual_spec(), "\"defined(TINY_OPTION)\"", ""));
  tiny.scratch.write(tiny.sdk + "/include/tiny.h", "#ifdef TINY_OPTION\n#define EXTRA\n#endif\n");
  CHECK_THAT(tiny.generate().err, ContainsSubstring("\n  \"defined(TINY_OPTION)\","));
}

TEST_CASE("a binding that would not compile is not written") {
  check_refused("the binding would not compile", [](TinyApi& tiny) {
    tiny.scratch.write("more.h", "static inline int more(void) { return tiny_newer(); }\n");
    tiny.scratch.write(tiny.spec, TinyApi::usual_spec() +
                                      R"(supplement = [{ file = "more.h", ends = "tiny.h" }])");
    return Words{};
  });
  check_refused("uint64_t", [](TinyApi& tiny) {
    tiny.scratch.write(tiny.sdk + "/include/tiny.h", "typedef unsigned long long uint64_t;\n");
    return Words{};
  });
}

TEST_CASE("a damaged api.json is refused") {
  const auto row = GENERATE(table<std::string, std::string, std::string>({
      {"\n}\n", "", "parse error"},
      {"\"format\": 1", "\"format\": 2", "its format is 2"},
      {"\"kind\":\"macro\"", "\"kind\":\"marco\"", "unknown kind \"marco\""},
      {"\"guard\":\"STATUS_H\"", "\"guard\":\"OTHER\"", "unknown guard OTHER"},
      {"\"api\": \"tiny\"", "\"api\": \"huge\"", "the spec is for tiny, not for huge"},
  }));
  check_refused(std::get<2>(row), [&](TinyApi& tiny) {
    const std::string damaged = tiny.scratch.write(
        "damaged.json",
        gen::replace_all(read(tiny.out + "/api.json"), std::get<0>(row), std::get<1>(row)));
    return Words{"emit", tiny.spec, damaged, "--out", tiny.out};
  });
}

TEST_CASE("the generator writes over no file of the user's, and nothing if it cannot write all") {
  check_refused("slots.cpp was not written by gpushim-gen", [](TinyApi& tiny) {
    tiny.scratch.write("mine/slots.cpp", "int mine;\n");
    return Words{"generate", tiny.spec, "--sdk", tiny.sdk, "--out", tiny.scratch / "mine"};
  });
  check_refused("cannot make the folder", [](TinyApi& tiny) {
    tiny.scratch.write("mine/vendor", "a file where a folder must go\n");
    return Words{"generate", tiny.spec, "--sdk", tiny.sdk, "--out", tiny.scratch / "mine"};
  });
  check_refused("there is no status.h under", [](TinyApi& tiny) {
    tiny.scratch.write("other/include/other.h", "int other(void);\n");
    return Words{"generate", tiny.spec, "--sdk", tiny.scratch / "other", "--out", tiny.out};
  });
}

}  // namespace gpushim::test
