// A scan stores what the header says, and emit adapts it for C++. cases/adapted/api.json is what
// gpushim 0.1.0 stored for cases/adapted/lib.h: a model that is adapted already.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "bind/bound.hpp"
#include "emit/cxx_adaptation.hpp"
#include "generator/tiny_api.hpp"
#include "model/json.hpp"
#include "support/config.hpp"
#include "upgrade/history.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string adapted_case(const std::string& file) {
  return config::source / "tests/bind/cases/adapted" / file;
}

gen::Api stored_model(const std::string& file) { return gen::from_json(read(file), file); }

std::string adapted_declarations(const std::string& file) {
  const std::string json = gen::to_json(gen::adapted_for_cxx(stored_model(file)));
  return json.substr(json.find(R"("declarations")"));
}

}  // namespace

TEST_CASE("api.json holds what the header says, and the generated header what C++ needs") {
  const Bound bound(read(adapted_case("lib.h")));
  const Subject subject = bound.subject();
  CHECK_THAT(read(bound.out + "/api.json"),
             ContainsSubstring(R"("result":"_Bool")") && ContainsSubstring(R"("name":"new")") &&
                 ContainsSubstring("(enum class)") && !ContainsSubstring("clashes") &&
                 !ContainsSubstring(R"("kind":"tag","name":"inner")") &&
                 !ContainsSubstring("GPUSHIM_DETAIL"));
  CHECK_THAT(read(bound.out + "/include/gpushim/mine.h"),
             ContainsSubstring("\nbool take_inner(struct inner value, int new_, node next) ") &&
                 ContainsSubstring("\nstruct inner {") &&
                 ContainsSubstring("(enum GPUSHIM_DETAIL_RENAMED(class))"));
  check_sources_compile(subject, "gcc");
}

TEST_CASE("a model that was stored adapted means the same as a fresh scan") {
  const Bound bound(read(adapted_case("lib.h")));
  const std::string spec = bound.scratch / "mine.toml";
  REQUIRE(bound.bind({"--write-spec", spec}).status == 0);
  const std::string stored = adapted_case("api.json");
  const std::string fresh = bound.out + "/api.json";

  const std::string again = bound.scratch / "again";
  REQUIRE(generator({"emit", spec, stored, "--out", again}).err == "");
  CHECK(differing(snapshot(bound.out), snapshot(again)) == Words{"api.json", "api.json"});
  CHECK(adapted_declarations(stored) == adapted_declarations(fresh));

  CHECK_THAT(generator({"diff", stored, fresh}).out,
             ContainsSubstring("0 break the ABI, 0 break source, 0 are harmless"));

  gen::Api upgraded = stored_model(fresh);
  gen::carry_over(upgraded, stored_model(stored));
  CHECK(gen::to_json(upgraded) == read(fresh));
}

}  // namespace gpushim::test
