// What the loader does when resources run out, and how many it uses itself.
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

Result run_shortages(const std::string& mode, const Words& environment) {
  Result result = run({target().programs / "shortages", mode}, environment);
  REQUIRE(result.status == 0);
  return result;
}

}  // namespace

TEST_CASE("a want of descriptors is named, and the next call searches again", "[musl]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const Result result = run_shortages("descriptors", {"LD_LIBRARY_PATH=" + scratch / ""});
  CHECK(lines_of(result.out) ==
        Words{no_device, cause(GPUSHIM_OUT_OF_DESCRIPTORS), reached("cuInit"), cause(GPUSHIM_OK)});
  CHECK_THAT(result.err, ContainsSubstring("out of file descriptors"));
}

TEST_CASE("a want of address space is named in the loader's words, and is not remembered",
          "[musl]") {
  Scratch scratch;
  const std::string library =
      fake_library(scratch / "libcuda.so.1", {scratch.write("large.c", "char large[1 << 30];")});
  const Result result = run_shortages("address-space", {"GPUSHIM_CUDA_PATH=" + library});
  CHECK(lines_of(result.out) ==
        Words{no_device, cause(GPUSHIM_OUT_OF_MEMORY), reached("cuInit"), cause(GPUSHIM_OK)});
  const std::string words = target().is_musl()
                                ? "Error loading shared library " + library + ": Out of memory"
                                : library + ": failed to map";
  CHECK_THAT(result.err, ContainsSubstring("out of memory or address space (" + words));
}

TEST_CASE("whichever allocation of a first call fails, the cause is named and the next call works",
          "[musl]") {
  const Scratch scratch;
  fake_library(scratch / "libcuda.so.1");
  const std::string mode = GENERATE("one-allocation", "all-later-allocations");
  CAPTURE(mode);
  const Result result = run_shortages(mode, {"LD_LIBRARY_PATH=" + scratch / ""});
  CHECK(lines_of(result.err) == Words{});
  CHECK(std::stoi(result.out) > 10);
}

TEST_CASE("ten thousand retries on a small stack take no more memory") {
  CHECK(std::stoi(run_shortages("retry", {}).out) < 1000);
}

TEST_CASE("a retry sees a library that has been installed since, and one that it cannot use",
          "[musl]") {
  const Scratch scratch;
  const std::string folder = scratch / "driver";
  fake_library(scratch / "usable/libnvrtc.so.13");
  fake_library(scratch / "too_old/libnvrtc.so.10");
  fs::create_directory(folder);
  const Words retry{"set_path=" + folder, "load"};
  const auto install = [&](const std::string& name) {
    return Words{"install=" + scratch / name + ":" + folder + "/" +
                 fs::path(name).filename().string()};
  };
  const std::string text = steps_text(
      Words{"nvrtc"} + retry + Words{"error"} + install("too_old/libnvrtc.so.10") + retry +
          Words{"error"} + install("usable/libnvrtc.so.13") + retry + Words{"path"},
      {});
  CHECK_THAT(text, ContainsSubstring("libnvrtc.so.10: wrong major"));
  CHECK(lines_of(text).back() == folder + "/libnvrtc.so.13");
}

TEST_CASE("a failing call stays cheap after thousands of threads have failed") {
  const Words nanoseconds = lines_of(run_shortages("threads", no_libraries()).out);
  CHECK(std::stoi(nanoseconds.at(1)) < 10 * std::stoi(nanoseconds.at(0)));
}

TEST_CASE("a library path of 4,000 folders takes a few megabytes", "[musl]") {
  std::string path = "LD_LIBRARY_PATH=/nowhere";
  for (int folder = 0; folder < 4000; ++folder)
    path += ":/nowhere/" + std::to_string(folder) + "/lib";
  constexpr int most_kibibytes = 8 * 1024;
  CHECK(std::stoi(run_shortages("peak", {path}).out) < most_kibibytes);
}

}  // namespace gpushim::test
