#include <catch2/catch_test_macros.hpp>
#include <gpushim/detail/first_call.hpp>

#include "report/missing_function.hpp"
#include "strings.hpp"

namespace gpushim::detail {
namespace {

std::string message_for(SymbolFacts symbol_facts, gpushim_version_number loaded_version) {
  Description description;
  description.before_version = "a Gizmo ";
  description.after_version = " driver";
  Outcome outcome;
  outcome.path = "/lib/libgizmo.so";
  outcome.version = loaded_version;
  Arena arena;
  return missing_function_message(arena, description, outcome, {"spin", symbol_facts});
}

}  // namespace

TEST_CASE("a function that is newer than the library names both versions") {
  CHECK(message_for(facts::first_in(2, 4), {2, 1}) ==
        "spin needs a Gizmo 2.4 driver; this one is 2.1 (/lib/libgizmo.so)");
  CHECK(message_for(facts::known_in(2, 4), {2, 1}) ==
        "spin is in a Gizmo 2.4 driver; this one is 2.1 (/lib/libgizmo.so)");
}

TEST_CASE("a library that is new enough is not blamed for its version") {
  CHECK(message_for(facts::first_in(2, 4), {3, 0}) ==
        "spin is missing from /lib/libgizmo.so, which is a Gizmo 3.0 driver");
}

TEST_CASE("a library of unknown version is told only what is certain") {
  CHECK(message_for(facts::first_in(2, 4), {}) ==
        "spin needs a Gizmo 2.4 driver, and is missing from /lib/libgizmo.so");
  CHECK(message_for(facts::known_in(2, 4), {}) == "spin is missing from /lib/libgizmo.so");
}

TEST_CASE("a missing extension function says where to get it") {
  CHECK(message_for(facts::extension(), {}) ==
        "spin is missing from /lib/libgizmo.so. Take it from the platform's table of extensions");
}

}  // namespace gpushim::detail
