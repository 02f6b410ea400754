#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "abi/probe.hpp"
#include "bind/bound.hpp"
#include "bind/random_header.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

TEST_CASE("random declarations are all bound, keep their ABI, and compile as C++") {
  const unsigned seed = GENERATE(range(0U, is_thorough() ? 200U : 6U));
  CAPTURE(seed);
  const RandomHeader random = random_header(seed, 200);
  const Bound bound(random.text);
  const Subject subject = bound.subject();
  std::set<std::string> declared;
  for (const gen::Declaration& declaration : subject.api.declarations) {
    if (declaration.has_type()) declared.insert(declaration.name);
  }
  CHECK(declared == random.names);
  const char* family = seed % 2 == 0 ? "gcc" : "clang";
  CHECK(probe_differences(subject, compiler(family, "gnu11")) == Words{});
  succeed(compiler(family, "c++17") + subject.our_options() +
          Words{"-w", "-fsyntax-only", "-DGPUSHIM_TRACING", subject.folder / "slots.cpp",
                subject.folder / "trace.cpp"});
}

}  // namespace gpushim::test
