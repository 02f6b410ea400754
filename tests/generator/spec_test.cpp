// The keys that hold a vendor's conventions, and the folder lists that specs share.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "generator/tiny_api.hpp"
#include "support/config.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string spec_with_library(const std::string& keys) {
  return gen::replace_all(TinyApi::usual_spec(), "library = { ", "library = { " + keys + ", ");
}

}  // namespace

TEST_CASE("a spec without [trace] gets the defaults, and a key replaces only its own default") {
  const gen::Spec plain = gen::parse_spec(TinyApi::usual_spec(), "plain");
  CHECK(plain.trace.variant_suffixes == Words{"_v[0-9]*", "_ptsz", "_ptds", "_spt", "R0600*"});
  CHECK(plain.trace.input_lists == Words{"kernelParams", "extra", "args", "dsts", "srcs"});

  const gen::Spec own =
      gen::parse_spec(TinyApi::usual_spec() + "[trace]\nvariant_suffixes = [\"_64\"]\n", "own");
  CHECK(own.trace.variant_suffixes == Words{"_64"});
  CHECK(own.trace.input_lists == plain.trace.input_lists);
}

TEST_CASE("the generator knows the name of every shipped API") {
  std::set<std::string> names;
  for (const auto& file : fs::directory_iterator(config::source / "generator/specs")) {
    if (file.path().extension() == ".toml") names.insert(gen::read_spec(file).api);
  }
  REQUIRE(names.contains("cuda"));
  CHECK(gen::shipped_api_names() == Words(names.begin(), names.end()));
}

TEST_CASE("only a major before the default may lack a function that the spec names") {
  TinyApi tiny(in_c_linkage("void tiny_old(void);\n"));
  const std::string spec = spec_with_library(R"(basic_symbols = ["tiny_old", "tiny_new"])");
  tiny.scratch.write(tiny.spec, spec);
  CHECK_THAT(tiny.generate().err, ContainsSubstring("the spec names the function tiny_new"));

  tiny.scratch.write(tiny.spec, gen::replace_all(spec, "default_major = 1", "default_major = 2"));
  CHECK_THAT(read(tiny.subject().folder / "slots.cpp"),
             ContainsSubstring("tiny_old") && !ContainsSubstring("tiny_new"));
}

TEST_CASE("a typedef dates its function in the encoding that the spec gives") {
  const auto [units, since] = GENERATE(table<std::string, std::string>({
      {"", "20.30"},
      {", typedef_major_unit = 10000, typedef_minor_unit = 100", "2.3"},
  }));
  TinyApi tiny(
      in_c_linkage("tiny_status start(void);\ntypedef tiny_status (*PFN_start_v20300)(void);\n"));
  tiny.scratch.write(tiny.spec,
                     gen::replace_all(TinyApi::usual_spec(), "major = \"1\"",
                                      "major = \"1\", typedef_prefix = \"PFN_\"" + units));
  const gen::Api api = tiny.subject().api;
  const auto start = std::ranges::find(api.declarations, "start", &gen::Declaration::name);
  REQUIRE(start != api.declarations.end());
  CHECK(start->since.text() == since);
}

TEST_CASE("a spec may add an optional header of its own, and a scan from before that still emits") {
  TinyApi tiny(in_c_linkage("tiny_status start(void);\n"));
  const std::string earlier =
      tiny.scratch.write("earlier.json", read(tiny.subject().folder / "api.json"));
  tiny.scratch.write("helper.h", "#define TINY_HELPER 1\n");
  tiny.scratch.write(
      tiny.spec,
      gen::replace_all(TinyApi::usual_spec(), R"("tiny.h"] }])",
                       R"("tiny.h"] }, { suffix = "_more", includes = ["more.h"], optional = true }]
own_headers = "own"
supplement = [{ file = "helper.h", ends = "more.h" }])"));
  CHECK_THAT(tiny.generate().err,
             ContainsSubstring("own_headers names") && ContainsSubstring("not a folder"));

  tiny.scratch.write("own/more.h", in_c_linkage("tiny_status unlisted(void);\n"));
  CHECK_THAT(read(tiny.subject().folder / "shim.cpp"), ContainsSubstring("unlisted"));
  REQUIRE(generator({"emit", tiny.spec, earlier, "--out", tiny.out}).err == "");
  CHECK_THAT(read(tiny.out + "/shim.cpp"),
             ContainsSubstring("start") && !ContainsSubstring("unlisted"));
}

TEST_CASE("diff takes a vendor's sentinels and reserved names from --spec, or else the defaults") {
  const auto scan = [](const TinyApi& tiny) { return tiny.subject().folder / "api.json"; };
  TinyApi before("enum a { A, A_TOTAL };\nstruct s { int spare; };\n");
  const TinyApi after("enum a { A, B, A_TOTAL };\nstruct s { float used; };\n");
  const Words diff{"diff", scan(before), scan(after)};
  CHECK_THAT(generator(diff).out, ContainsSubstring("2 break the ABI"));
  const std::string spec = before.scratch.write(
      "own.toml",
      TinyApi::usual_spec() + "abi = { sentinels = [\"*_TOTAL\"], reserved = [\"Spare\"] }\n");
  CHECK_THAT(generator(diff + Words{"--spec", spec}).out, ContainsSubstring("2 are harmless"));
  CHECK_THAT(generator(diff + Words{"--spec", spec_path("cuda")}).err,
             ContainsSubstring("the spec is for cuda, not for tiny"));

  const TinyApi few("enum o { X_NUM_OPTIONS, Y = 9 };\nstruct s { int _oversize; };\n");
  const TinyApi more("enum o { X, X_NUM_OPTIONS, Y = 9 };\nstruct s { float used; };\n");
  CHECK_THAT(generator({"diff", scan(few), scan(more)}).out, ContainsSubstring("2 are harmless"));
}

TEST_CASE("shared folders follow the spec's own, in order, on each system") {
  Scratch scratch;
  scratch.write("specs/shared/first.toml", R"(root_folders = ["SDK/{wheel}/lib"]
folders = ["/first"]
windows.root_folders = ["SDK/{wheel}/bin"]
macos.folders = ["/Library/first"]
)");
  scratch.write("second.toml", "\xEF\xBB\xBF# caf\xE9\r\nfolders = [\"/second\"]\r\n");
  const std::string spec = scratch.write(
      "specs/tiny.toml",
      spec_with_library(R"(folders = ["/own"], wheel = "tiny", )"
                        R"(shared_folders = ["shared/first.toml", "../second.toml"])"));
  const gen::LibrarySpec library = gen::read_spec(spec).library;
  CHECK(library.elf.folders == Words{"/own", "/first", "/second"});
  CHECK(library.elf.root_folders == Words{"SDK/tiny/lib"});
  CHECK(library.windows.root_folders == Words{"SDK/tiny/bin"});
  CHECK(library.windows.folders == Words{});
  CHECK(library.macos.folders == Words{"/Library/first"});
}

TEST_CASE("a wrong list of shared folders is refused with its file and line") {
  const std::string names_it = R"(shared_folders = ["shared.toml"])";
  const auto [keys, shared, complaint] =
      GENERATE_COPY(table<std::string, std::string, std::string>({
          {R"(shared_folders = ["absent.toml"])", "", "tiny.toml:8: shared_folders: cannot read"},
          {names_it, "\nfolder = []\n",
           "shared.toml:2: unknown key folder; the nearest valid key is folders"},
          {names_it, "[windows]\nnames = []\n", "shared.toml:2: unknown key names"},
          {names_it, "folders = \"/lib\"\n", "shared.toml:1: folders must be a list of strings"},
          {names_it, "\n\nfolders = [,\n", "shared.toml:3: "},
          {names_it, "folders = [\"/{wheel}\"]\n", "tiny.toml:8: the key wheel is missing"},
          {"wheel = \"tiny\"", "", "tiny.toml:8: wheel needs shared_folders"},
      }));
  TinyApi tiny("");
  tiny.scratch.write(tiny.spec, spec_with_library(keys));
  tiny.scratch.write("shared.toml", shared);
  const Result result = tiny.generate();
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring(complaint));
  CHECK_FALSE(fs::exists(tiny.out));
}

}  // namespace gpushim::test
