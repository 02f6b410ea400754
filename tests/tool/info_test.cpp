#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/answers.hpp"
#include "support/fake.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {

using namespace answers;
using Catch::Matchers::ContainsSubstring;

TEST_CASE(
    "info gives the real file, how it was found, its version, its functions and what was passed "
    "over") {
  const Scratch scratch;
  const std::string stub = fake_library(scratch / "stubs/libcuda.so.1", {"-DSTUB"});
  constexpr int cuda_error_no_device = 100;  // The fake's cuInit returns its ID.
  const std::string real =
      fake_library(scratch / "lib/libcuda.so.550.54",
                   {"-Wl,-soname,libcuda.so.1", with_id(cuda_error_no_device)});
  fs::create_symlink(real, scratch / "lib/libcuda.so.1");
  const Words environment{"LD_LIBRARY_PATH=" + scratch / "stubs" + ":" + scratch / "lib"};
  const auto row = rows_of(succeed(info({"cuda", "--json"}), environment)).at(0);
  CHECK(row.at("status") == "loaded");
  CHECK(row.at("file") == real);
  CHECK(row.at("found_by") == "the rest of the system's library path");
  CHECK(row.at("version") == fake_driver_version);
  constexpr int functions_in_fake_driver = 9;
  CHECK(row.at("functions") == functions_in_fake_driver);
  CHECK(row.at("functions_in_binding") > 600);
  CHECK(column(row.at("rejected"), "candidate") == Words{stub});
  CHECK_THAT(succeed(info({"cuda"}), environment),
             ContainsSubstring(real) &&
                 ContainsSubstring("version " + fake_driver_version + "; " +
                                   std::to_string(functions_in_fake_driver) + " of the") &&
                 ContainsSubstring("passed over " + stub + ": the toolkit's stub"));
}

TEST_CASE("info lists each of PoCL's devices") {
  if (!fs::exists("/etc/OpenCL/vendors/pocl.icd")) missing("PoCL is not installed");
  const auto count = [](const std::string& devices) {
    return rows_of(succeed(info({"opencl", "--json"}), {"POCL_DEVICES=" + devices}))
        .at(0)
        .at("devices")
        .size();
  };
  CHECK(count("pthread pthread") == count("pthread") + 1);
}

TEST_CASE("info says what to install for each API that is missing") {
  const auto rows = rows_of(succeed(info({"--all", "--json"}), no_libraries()));
  CHECK(column(rows, "api") == default_apis);
  CHECK(column(rows, "status") == Words(default_apis.size(), "not installed"));
  for (const std::string& message : column(rows, "message"))
    CHECK_THAT(message, ContainsSubstring("\nInstall "));
}

TEST_CASE(
    "by default there are the first seven APIs in their order, and the help names every API") {
  CHECK(column(rows_of(succeed(info({"--json"}), no_libraries())), "api") == first_seven);
  for (const std::string& api : default_apis)
    CHECK_THAT(succeed(info({"--help"})),
               Catch::Matchers::Matches("[^]*\\s" + api + "[,.\\s][^]*"));
}

TEST_CASE("a library that crashes or hangs costs info only its own row") {
  const Scratch scratch;
  const Words environment{"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1",
                                                              {GENERATE("-DCRASH", "-DHANG")}),
                          "GPUSHIM_HIP_PATH=" + fake_library(scratch / "libamdhip64.so.7")};
  CHECK(column(rows_of(succeed(info({"cuda", "hip", "--json", "--timeout=1"}), environment)),
               "status") == Words{"failed", "loaded"});
}

}  // namespace gpushim::test
