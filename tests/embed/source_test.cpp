// gpushim's source inside another project.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "support/consumer.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {

using Catch::Matchers::ContainsSubstring;

namespace {

// The options of a source's compile command, other than its files and folders.
Words flags_for(const Consumer& consumer, const std::string& object) {
  Words words = words_of(
      lines_of(succeed({"ninja", "-C", consumer.built(""), "-t", "commands", object})).back());
  std::erase_if(words, [](const std::string& word) {
    return !word.starts_with('-') || word.starts_with("-I") || word.starts_with("-M") ||
           word.size() == 2;
  });
  return words;
}

void check_leaves_project_alone(const Consumer& consumer, const Words& own_flags) {
  std::set<std::string> archives;
  for (const auto& entry : fs::recursive_directory_iterator(consumer.built(""))) {
    if (entry.path().extension() == ".a" ||
        (entry.is_regular_file() && entry.path().filename() == "gpushim"))
      archives.insert(entry.path().filename());
  }
  CHECK(archives == std::set<std::string>{"libgpushim_cuda13.a", "libgpushim_cuda13_cxx.a",
                                          "libgpushim_runtime.a"});
  const std::string targets = succeed({"ninja", "-C", consumer.built(""), "-t", "query", "plain"});
  const std::size_t start = targets.find("CMakeFiles/plain.dir");
  Words flags = flags_for(consumer, targets.substr(start, targets.find('\n', start) - start));
  std::erase_if(flags,
                [](const std::string& flag) { return flag.find("lto") != std::string::npos; });
  CHECK(flags == own_flags);
  CHECK_THAT(succeed({"ctest", "--test-dir", consumer.built(""), "-N"}),
             ContainsSubstring("Total Tests: 0"));
  succeed(
      {config::cmake, "--install", consumer.built(""), "--prefix", consumer.scratch / "prefix"});
  CHECK(read(consumer.built("install_manifest.txt")) == consumer.scratch / "prefix/bin/main");
  CHECK_THAT(succeed({"ninja", "-C", consumer.built(""), "-t", "deps"}),
             ContainsSubstring("gpushim/cuda13.h") && !ContainsSubstring("/include/cuda.h") &&
                 !ContainsSubstring("clang-c"));
  CHECK_FALSE(fs::exists(consumer.built("compile_commands.json")));
}

}  // namespace

TEST_CASE("add_subdirectory in a C-only project builds only what it links, and adds nothing else") {
  const Consumer consumer;
  consumer.build("subdirectory", {"-DGPUSHIM_SOURCE=" + config::source.string()});
  consumer.check_runs(consumer.built("main"));
  CHECK(needed_libraries(consumer.built("main")) == Words{"[libc.so.6]"});
  check_leaves_project_alone(consumer, {});
}

TEST_CASE("FetchContent from a git URL works with link-time optimisation, and adds nothing else") {
  const Consumer consumer;
  const std::string repository = consumer.scratch / "repository";
  fs::create_directory(repository);
  for (const char* part : {"CMakeLists.txt", "cmake", "compute", "generated", "runtime"})
    fs::copy(config::source / part, fs::path(repository) / part, fs::copy_options::recursive);
  const Words git{"git",
                  "-C",
                  repository,
                  "-c",
                  "user.name=test",
                  "-c",
                  "user.email=",
                  "-c",
                  "commit.gpgsign=false"};
  for (const char* step : {"init --initial-branch=main", "add .", "commit --message=all"})
    succeed(git + words_of(step));
  CHECK_THAT(consumer.build("fetch_content", {"-DGPUSHIM_URL=file://" + repository,
                                              "-DCMAKE_C_FLAGS=-O2", "-DCMAKE_CXX_FLAGS=-O2"}),
             !ContainsSubstring("warning"));
  consumer.check_runs(consumer.built("main"));
  Words flags = flags_for(consumer, "main");
  CHECK(std::ranges::any_of(flags,
                            [](const std::string& flag) { return flag.starts_with("-flto"); }));
  check_leaves_project_alone(consumer, {"-O2"});
}

TEST_CASE("gpushim_add_binding runs again when a header changes, and only then") {
  const std::string way = GENERATE("Ninja", "Unix Makefiles");
  CAPTURE(way);
  Consumer consumer;
  const Words from_source{"-DGPUSHIM_SOURCE=" + config::source.string(),
                          "-DGPUSHIM_GEN=" + (config::programs / "gpushim-gen").string()};
  consumer.build(
      "own_binding",
      Words{"-G", way} +
          (way == "Ninja" ? from_source : Words{"-DCMAKE_PREFIX_PATH=" + consumer.install()}));
  CHECK(succeed({consumer.built("main")}) == "counter_next: -1, COUNTER_LIMIT: 10\n");
  const Words build{config::cmake, "--build", consumer.built("")};
  CHECK_THAT(succeed(build), !ContainsSubstring("Binding") && !ContainsSubstring("Building"));

  const std::string included = consumer.source("own_binding/counter_limits.h");
  consumer.scratch.write(included, "#define COUNTER_LIMIT 20\n");
  succeed(build);
  CHECK(succeed({consumer.built("main")}) == "counter_next: -1, COUNTER_LIMIT: 20\n");
  consumer.scratch.write(included, "#define COUNTER_LIMIT 20 /* The same. */\n");
  CHECK_THAT(succeed(build),
             ContainsSubstring("Binding counter") && !ContainsSubstring("Building"));
  CHECK_THAT(succeed(build), !ContainsSubstring("Binding"));
}

}  // namespace gpushim::test
