// The step of the search that must choose what the system's loader would.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "runtime/steps.hpp"
#include "support/answers.hpp"
#include "support/fake.hpp"

namespace gpushim::test {
namespace {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

void cut_short(const std::string& library) { fs::resize_file(library, fs::file_size(library) / 3); }

// The command that runs steps with a loader's cache that has these folders.
Words steps_with_cache(Scratch& scratch, const std::string& format, const std::string& folders) {
  succeed({"/sbin/ldconfig", "-X", "-i", "-c", format, "-C", scratch / "cache", "-f",
           scratch.write("ld.so.conf", folders)});
  return steps_with(scratch / "cache", "/etc/ld.so.cache");
}

}  // namespace

TEST_CASE("the subfolder for this processor is the one that the system's loader would choose") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  for (const int level : {2, 3, 4})
    fake_library(scratch / ("glibc-hwcaps/x86-64-v" + std::to_string(level) + "/libcuda.so.1"));
  const Words path{"LD_LIBRARY_PATH=" + scratch.path().string()};
  const std::string loaders_choice =
      steps({"cuda", "dlopen=libcuda.so.1", "load", "path"}, path).at(2);
  CHECK(steps({"cuda", "load", "path"}, path) == Words{yes, loaders_choice});
}

TEST_CASE("a damaged library in a subfolder that the system's loader prefers is never opened") {
  const Scratch scratch;
  const std::string good = fake_library(scratch / "libcuda.so.1");
  const std::string subfolder = GENERATE("glibc-hwcaps/x86-64-v2", "tls", "x86_64");
  cut_short(fake_library(scratch / (subfolder + "/libcuda.so.1")));
  CHECK(steps({"cuda", "load", "path"}, {"LD_LIBRARY_PATH=" + scratch / ""}) == Words{yes, good});
}

TEST_CASE("no subfolder of the working directory is searched") {
  const Scratch scratch;
  const std::string subfolder = GENERATE("glibc-hwcaps/x86-64-v2", "tls", "x86_64");
  fake_library(scratch / (subfolder + "/libcuda.so.1"), {"-DNOISY"});
  const Result result = run({target().programs / "steps", "cuda", "load"},
                            {"LD_LIBRARY_PATH=/nowhere:"}, scratch.path());
  CHECK(result.status == 0);
  CHECK_THAT(result.out, !ContainsSubstring("constructed"));
}

TEST_CASE("the loader's cache is read in its order, and its files are checked too") {
  skip_on_musl("has no cache of libraries");
  Scratch scratch;
  const std::string first = fake_library(scratch / "first/libcuda.so.1");
  const std::string second = fake_library(scratch / "second/libcuda.so.1");
  const std::string format = GENERATE("new", "compat");
  const Words command =
      steps_with_cache(scratch, format, scratch / "first\n" + scratch / "second\n");
  const auto path_after = [&](const Words& words, const Words& environment = {}) {
    return lines_of(succeed(command + Words{"cuda"} + words + Words{"load", "path"}, environment))
        .back();
  };
  REQUIRE(path_after({"dlopen=libcuda.so.1"}) == first);
  CHECK(path_after({}) == first);
  CHECK(path_after({}, {"LD_LIBRARY_PATH=" + scratch / "second"}) == second);
  cut_short(first);
  CHECK(path_after({}) == second);
}

TEST_CASE(
    "a library that the system's loader refuses is reported in its words, and the search goes on") {
  skip_on_musl("loads a library that is marked nodlopen");
  const Scratch scratch;
  const std::string refused = fake_library(scratch / "refused/libcuda.so.1", {"-Wl,-z,nodlopen"});
  const std::string good = fake_library(scratch / "good/libcuda.so.1");
  CHECK(steps({"cuda", "load", "path"},
              {"LD_LIBRARY_PATH=" + scratch / "refused:" + scratch / "good"}) == Words{yes, good});
  CHECK_THAT(steps_text({"cuda", "load", "status", "error"}, {"GPUSHIM_CUDA_PATH=" + refused}),
             Catch::Matchers::StartsWith(no + "\n" + cause(GPUSHIM_REFUSED_BY_SYSTEM) + "\n") &&
                 ContainsSubstring("the system's loader refused it (" + refused +
                                   ": shared object cannot be dlopen()ed"));
}

TEST_CASE("a relative path starts at the working directory of the call that gave it", "[aarch64]") {
  const Scratch scratch;
  fake_library(scratch / "driver/libcuda.so.1");
  const std::string step =
      GENERATE("set_path=driver", "set_path=driver/libcuda.so.1", "add_folder=driver");
  CHECK(steps({"cuda", "chdir=" + scratch / "", step, "chdir=/", "cuInit"}) ==
        Words{yes, yes, yes, reached("cuInit")});
}

}  // namespace gpushim::test
