// scripts/regenerate --check, with a fake pip and a fake micromamba in place of the registries.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

// NVRTC has two bindings: an older one from conda-forge, and the newest from PyPI.
Result check_with(const std::string& conda_version, const std::string& pypi_version) {
  Scratch scratch;
  const auto fake = [&](const std::string& file, const std::string& answer) {
    fs::permissions(scratch.write(file, "#!/bin/sh\nprintf '%s\\n' '" + answer + "'\n"),
                    fs::perms::owner_all);
  };
  fake("bin/micromamba", conda_version.empty() ? "{}" : R"(  "version": ")" + conda_version + '"');
  fake("cache/venv/bin/pip", "Available versions: " + pypi_version + ", 1.0");
  fake("bin/dpkg-query", "installed");
  return run({config::source / "scripts/regenerate", "--check", "nvrtc"},
             {"PATH=" + scratch / "bin" + ":/usr/bin:/bin", "GPUSHIM_CACHE=" + scratch / "cache"});
}

}  // namespace

TEST_CASE("the check passes when no registry has a newer SDK of a binding's major") {
  const Result result = check_with("99.0", "1.1");
  CHECK(result.status == 0);
  CHECK_THAT(result.out, ContainsSubstring("cuda-12.9: current"));
}

TEST_CASE("the check names a newer minor of an older binding, and a new major of the newest") {
  const Result result = check_with("12.10.1", "99.0.5");
  CHECK(result.status == 1);
  CHECK_THAT(result.out, ContainsSubstring("cuda-nvrtc 12.9.86 to 12.10.1") &&
                             ContainsSubstring(" to 99.0.5") && !ContainsSubstring("current"));
}

TEST_CASE("a registry that does not answer is not taken for one with nothing new") {
  const Result result = check_with("", "99.0.5");
  CHECK(result.status == 2);
  CHECK_THAT(result.out, ContainsSubstring("cuda-12.9: unknown"));
}

}  // namespace gpushim::test
