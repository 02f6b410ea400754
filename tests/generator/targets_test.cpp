// A spec's [targets] table, for headers in which a macro chooses the API's version.
#include <catch2/catch_test_macros.hpp>

#include "generator/tiny_api.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

TEST_CASE("a new target version needs no change to the spec") {
  const std::string start = R"(#ifndef TINY_TARGET
#define TINY_TARGET 900
#endif
#define TINY_VERSION_1_0 1
tiny_status first(void);
)";
  const std::string later = R"(#if TINY_TARGET >= 110
#define TINY_VERSION_1_1 1
tiny_status second(void);
#endif
)";
  TinyApi tiny(in_c_linkage(start));
  tiny.scratch.write(tiny.spec, TinyApi::usual_spec() + R"(
[targets]
macro = "TINY_TARGET"
shown_by = "TINY_VERSION_{major}_{minor}"
major_unit = 100
minor_unit = 10
)");
  REQUIRE(tiny.generate().err == "");
  tiny.scratch.write(tiny.sdk + "/include/tiny.h", in_c_linkage(start + later));
  const Words command =
      compiler("gcc", "c11") + tiny.subject().our_options() +
      Words{"-fsyntax-only",
            tiny.scratch.write("use.c", "#include <tiny.h>\ntiny_status (*f)(void) = second;\n")};
  succeed(command + Words{"-DTINY_TARGET=110"});
  CHECK(run(command + Words{"-DTINY_TARGET=100"}).status != 0);
  succeed(command);
  succeed(command + Words{"-DTINY_TARGET=7"});
}

}  // namespace gpushim::test
