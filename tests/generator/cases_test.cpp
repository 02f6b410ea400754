// Each header under cases/ has one construct. Its .expected file has what ours must say for it.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/probe.hpp"
#include "generator/tiny_api.hpp"
#include "support/config.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

Words case_names() {
  Words names;
  for (const auto& file : fs::directory_iterator(config::source / "tests/generator/cases")) {
    if (file.path().extension() == ".h") names.push_back(file.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::string declarations_in(const std::string& header) {
  const std::string before = "extern \"C\" {\n#endif\n\n";
  const std::size_t start = header.find(before);
  return header.substr(start + before.size(),
                       header.rfind("\n#ifdef __cplusplus") - start - before.size());
}

}  // namespace

TEST_CASE("each construct comes out as expected, keeps its ABI, and compiles with no warning") {
  const std::string name = GENERATE(from_range(case_names()));
  CAPTURE(name);
  const std::string stem = config::source / "tests/generator/cases" / name;
  const TinyApi tiny(in_c_linkage(read(stem + ".h")));
  const Subject subject = tiny.subject();
  const std::string header = tiny.out + "/include/gpushim/tiny1.h";
  CHECK(declarations_in(read(tiny.out + "/include/gpushim/tiny1/tiny.h")) ==
        read(stem + ".expected"));
  check_probe_in_every_view(subject);
  const Words options = strict + subject.our_options() + Words{"-fsyntax-only"};
  for (const char* family : {"gcc", "clang"}) {
    succeed(compiler(family, "c99") + options + Words{"-Wno-unused-function", header});
    succeed(compiler(family, "c++17") + options + Words{tiny.out + "/slots.cpp"});
  }
}

}  // namespace gpushim::test
