#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "generator/tiny_api.hpp"
#include "support/config.hpp"

namespace gpushim::test {

TEST_CASE("emit alone rebuilds a binding from its api.json, with no SDK") {
  const Pin pin = GENERATE(from_range(pins()));
  const Scratch scratch;
  const fs::path committed = config::source / "generated" / pin.binding;
  REQUIRE(generator({"emit", spec_path(pin.api), committed / "api.json", "--out", scratch.path()})
              .err == "");
  CHECK(differing(snapshot(scratch.path()), snapshot(committed)) == Words{});
}

TEST_CASE("every folder of generated/ has a pinned SDK") {
  Words folders;
  for (const auto& folder : fs::directory_iterator(config::source / "generated"))
    folders.push_back(folder.path().filename());
  CHECK(std::ranges::is_permutation(folders, bindings()));
}

TEST_CASE("scan writes the api.json that generate does") {
  const TinyApi tiny("#define TINY 1\n");
  REQUIRE(tiny.generate().status == 0);
  REQUIRE(generator({"scan", tiny.spec, "--sdk", tiny.sdk, "--out", tiny.scratch / "new/a.json"})
              .status == 0);
  CHECK(read(tiny.scratch / "new/a.json") == read(tiny.out + "/api.json"));
}

TEST_CASE("regenerating removes stale generated files, keeps the user's, and touches no other") {
  TinyApi tiny("#define TINY 1\n");
  REQUIRE(tiny.generate().status == 0);
  const std::string notes = tiny.scratch.write("out/notes.txt", "mine");
  const auto written = fs::last_write_time(tiny.out + "/shim.cpp");
  tiny.scratch.write(
      tiny.spec, gen::replace_all(TinyApi::usual_spec(), "default_major = 1", "default_major = 2"));
  REQUIRE(tiny.generate().status == 0);
  CHECK_FALSE(fs::exists(tiny.out + "/include/gpushim/tiny.h"));
  CHECK(read(notes) == "mine");
  CHECK((fs::last_write_time(tiny.out + "/shim.cpp") == written));
}

TEST_CASE("what a spec omits is listed in api.json with its reason") {
  TinyApi tiny("extern int tiny_counter;\n#define _TINY_HELPER 1\n");
  tiny.scratch.write(tiny.spec, TinyApi::usual_spec() +
                                    "omit = [{ kinds = [\"variable\"], reason = \"data\" }]\n");
  CHECK(tiny.subject().api.omissions ==
        std::vector<gen::Omission>{
            {gen::Omission::Kind::macro, "_TINY_HELPER", "tiny.h", "a helper with a reserved name",
             ""},
            {gen::Omission::Kind::variable, "tiny_counter", "tiny.h", "data", ""}});
}

}  // namespace gpushim::test
