// The runtime's own symbol lookup, with dlsym as the judge.
#include <dlfcn.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <set>

#include "os/os.hpp"
#include "support/process.hpp"

namespace gpushim::detail {
namespace {

// Returns the names for which the two lookups differ.
test::Words disagreements(const std::string& library, const std::set<std::string>& names) {
  void* handle = dlopen(library.c_str(), RTLD_NOW);
  REQUIRE(handle != nullptr);
  Arena arena;
  const os::Exports exports = os::exports_of(arena, handle);
  REQUIRE(exports.modules.begin() != exports.modules.end());
  test::Words differing;
  for (const std::string& name : names) {
    if (os::find_symbol(exports, name.c_str()) != dlsym(handle, name.c_str()))
      differing.push_back(name);
  }
  return differing;
}

std::set<std::string> functions_of(const std::string& soname) {
  Arena arena;
  const char* path = os::describe_library(arena, dlopen(soname.c_str(), RTLD_NOW)).path;
  std::set<std::string> names;
  for (const std::string& line :
       test::lines_of(test::succeed({"nm", "--dynamic", "--defined-only", path}))) {
    const test::Words words = test::words_of(line);
    const bool is_a_function = words.at(1) == "T" || words.at(1) == "W" || words.at(1) == "i";
    if (is_a_function) names.insert(words.at(2).substr(0, words.at(2).find('@')));
  }
  return names;
}

}  // namespace

// These libraries have several versions of some symbols, retired ones, and indirect functions.
TEST_CASE("every function of the C and maths libraries is found where dlsym finds it") {
  std::set<std::string> names = functions_of("libm.so.6");
  names.merge(functions_of("libc.so.6"));
  names.insert("no_such_function");
  REQUIRE(names.size() > 2000);
  CHECK(disagreements("libm.so.6", names) == test::Words{});
}

TEST_CASE("a library's own function hides its dependency's, with either kind of hash table") {
  test::Scratch scratch;
  const std::string style = GENERATE("gnu", "sysv");
  const std::string library = scratch / "library.so";
  test::succeed({"gcc", "-shared", "-fPIC", "-w", "-Wl,--hash-style=" + style, "-o", library,
                 scratch.write("library.c",
                               "int puts(const char*); int abs(int x) { return puts(0); } void "
                               "a_function_with_a_long_name(void) {}")});
  CHECK(disagreements(library, {"abs", "puts", "a_function_with_a_long_name", "absent"}) ==
        test::Words{});
}

}  // namespace gpushim::detail
