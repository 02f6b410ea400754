#include "support/consumer.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/answers.hpp"
#include "support/config.hpp"
#include "support/fake.hpp"

namespace gpushim::test {

Consumer::Consumer(const std::string& area) {
  fs::copy(config::source / "tests" / area / "projects", source(""), fs::copy_options::recursive);
}

std::string Consumer::source(const std::string& project) const {
  return scratch / ("my projects/" + project);
}

Result Consumer::configure(const std::string& project, const Words& options) const {
  Words command{config::cmake, "-S",      source(project),
                "-B",          built(""), "-DCMAKE_FIND_ROOT_PATH=" + scratch.path().string()};
  for (const std::string kind : {"PACKAGE", "INCLUDE", "LIBRARY"})
    command.push_back("-DCMAKE_FIND_ROOT_PATH_MODE_" + kind + "=ONLY");
  return run(command + options, {"CMAKE_GENERATOR=Ninja"});
}

std::string Consumer::build(const std::string& project, const Words& options) const {
  const Result result = configure(project, options);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return succeed({config::cmake, "--build", built("")});
}

std::string Consumer::install() const {
  succeed({config::cmake, "--install", config::build, "--prefix", scratch / "first"});
  fs::rename(scratch / "first", scratch / "moved");
  return scratch / "moved";
}

void Consumer::check_runs(const std::string& program) const {
  CHECK(lines_of(succeed({program}, no_libraries())) ==
        Words{"cuInit: " + answers::no_device, "loaded: " + answers::no});
  CHECK(lines_of(
            succeed({program}, {"GPUSHIM_CUDA_PATH=" + fake_library(scratch / "libcuda.so.1")})) ==
        Words{"cuInit: " + answers::reached("cuInit"), "loaded: " + answers::yes});
}

}  // namespace gpushim::test
