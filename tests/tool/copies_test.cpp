// The other copies that info lists.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fake.hpp"
#include "support/needs.hpp"
#include "tool/fake_driver.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::EndsWith;

// Leaves out the machine's own copies.
nlohmann::json copies_under(const fs::path& folder, const nlohmann::json& row) {
  auto found = nlohmann::json::array();
  for (const auto& copy : row.at("other_copies")) {
    if (copy.at("value").get<std::string>().starts_with(folder.string())) found.push_back(copy);
  }
  return found;
}

}  // namespace

TEST_CASE("where the driver in use has no device, info ends with the setting that gives one") {
  const Scratch scratch;
  const std::string compat = fake_driver(scratch / "compat/libcuda.so.1", {mismatched_with_kernel});
  const std::string host = fake_driver(scratch / "the host/libcuda.so.1", {"-DVERSION=13000"});
  const Words path{"LD_LIBRARY_PATH=" + scratch / "compat" + ":" + scratch / "the host"};
  const auto row = info_row("cuda", path);
  CHECK(row.at("file") == compat);
  CHECK(copies_under(scratch.path(), row) ==
        nlohmann::json::array({{{"file", host},
                                {"binding", "cuda13"},
                                {"version", "13.0"},
                                {"devices", Words{"Fake GPU"}},
                                {"variable", "GPUSHIM_CUDA_PATH"},
                                {"value", host}}}));
  CHECK(causes(row).back() == "This copy has no device, but " + host + " has Fake GPU.");
  CHECK_THAT(succeed(info({"cuda"}), path), EndsWith("Set GPUSHIM_CUDA_PATH='" + host + "'\n"));
  CHECK(info_row("cuda", path + Words{"GPUSHIM_CUDA_PATH=" + host}).at("devices").size() == 1);
}

TEST_CASE("a link to the copy in use, a stub and a copy that crashes are not other copies") {
  const Scratch scratch;
  const std::string used = fake_driver(scratch / "a/libcuda.so.1");
  fs::create_directory(scratch / "b");
  fs::create_symlink(used, scratch / "b/libcuda.so.1");
  fake_library(scratch / "c/libcuda.so.1", {"-DSTUB"});
  fake_library(scratch / "d/libcuda.so.1", {"-DCRASH"});
  const std::string other = fake_driver(scratch / "e/libcuda.so.1");
  std::string path = "LD_LIBRARY_PATH=/nowhere";
  for (const char* folder : {"a", "b", "c", "d", "e"}) path += ":" + scratch / folder;
  const auto row = info_row("cuda", {path});
  CHECK(column(copies_under(scratch.path(), row), "file") == Words{other});
  CHECK(causes(row) == Words{});
}

TEST_CASE("when the search crashes, info names the file and a copy that works") {
  const Scratch scratch;
  const std::string bad = fake_library(scratch / "bad/libcuda.so.1", {"-DCRASH"});
  const std::string good = fake_driver(scratch / "good/libcuda.so.1");
  const auto row =
      info_row("cuda", {"LD_LIBRARY_PATH=" + scratch / "bad" + ":" + scratch / "good"});
  CHECK(row.at("status") == "failed");
  CHECK_THAT(causes(row).at(0), ContainsSubstring(bad + ", the library crashed"));
  CHECK(last_cure(row) == "Set GPUSHIM_CUDA_PATH=" + good);
}

TEST_CASE("the cure names the binding's own variable if that one is in force") {
  const Scratch scratch;
  const std::string driver = fake_driver(scratch / "libcuda.so.1");
  CHECK(last_cure(info_row("cuda13", {"LD_LIBRARY_PATH=" + scratch.path().string(),
                                      "GPUSHIM_CUDA13_PATH=/nowhere"})) ==
        "Set GPUSHIM_CUDA13_PATH=" + driver);
}

TEST_CASE("a disabled API loads no copy") {
  const Scratch scratch;
  fake_driver(scratch / "libcuda.so.1");
  CHECK(info_row("cuda13", {"LD_LIBRARY_PATH=" + scratch.path().string(), "GPUSHIM_DISABLE=cuda13"})
            .at("other_copies")
            .empty());
}

TEST_CASE("info lists the real NVRTC that an older one shadows, and another major's nvJitLink") {
  const Words settings{"LD_LIBRARY_PATH=" + libraries_of("cuda-12.1").string(),
                       "CUDA_HOME=" + sdk("cuda-12.9").string(),
                       "CUDA_PATH=" + sdk("cuda-13.2").string()};
  const auto nvrtc = info_row("nvrtc12", settings);
  CHECK(nvrtc.at("version") == "12.1");
  CHECK(column(copies_under(config::sdks / "cuda-12.9", nvrtc), "version") == Words{"12.9"});
  CHECK_THAT(succeed(info({"nvjitlink12"}), settings),
             ContainsSubstring("other copy (version 13.2, for gpushim::nvjitlink13): "
                               "GPUSHIM_NVJITLINK13_PATH="));
}

}  // namespace gpushim::test
