#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "bind/bound.hpp"
#include "bind/random_header.hpp"
#include "generator/tiny_api.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {

namespace {

void check_same_with_other_libclang(const Words& arguments) {
  const fs::path other = config::programs / "gpushim-gen-other";
  if (!fs::exists(other)) missing("there is no second libclang to build the generator with");
  const Scratch scratch;
  CAPTURE(arguments);
  const Result ours = generator(arguments + Words{"--out", scratch / "ours"});
  const Result theirs = run(Words{other} + arguments + Words{"--out", scratch / "theirs"});
  REQUIRE(ours.status == 0);
  CHECK(ours.err == theirs.err);
  CHECK(differing(snapshot(scratch / "ours"), snapshot(scratch / "theirs")) == Words{});
}

}  // namespace

TEST_CASE("another libclang gives the same bindings of the vendors' APIs") {
  const Pin pin = GENERATE(from_range(pins()));
  check_same_with_other_libclang({"generate", spec_path(pin.api), "--sdk", exact_sdk(pin.sdk)});
}

TEST_CASE("another libclang gives the same bindings of other headers") {
  Scratch scratch;
  std::string constructs;
  for (const auto& file : fs::directory_iterator(config::source / "tests/bind/cases")) {
    if (file.path().extension() == ".h") constructs += read(file) + "#undef width\n";
  }
  for (const std::string& header :
       Words{scratch.write("constructs.h", constructs),
             scratch.write("random.h", random_header(0, 500).text), "zlib.h", "sqlite3.h",
             "vulkan/vulkan.h", "level_zero/ze_api.h"}) {
    check_same_with_other_libclang({"bind", header, "--name", "mine", "--library", "libmine.so"});
  }
}

}  // namespace gpushim::test
