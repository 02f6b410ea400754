// Adding an API takes its spec, its pins and scripts/regenerate, and a forgotten step is an error.
#include <catch2/catch_test_macros.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/config.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string tiny_spec(const std::string& default_major = "1") {
  return "default_major = " + default_major + R"(
format = 1
api = "tiny"
version = { major = "TINY_MAJOR", minor = "0" }
header = [{ includes = ["tiny.h"] }]
library = { name = "libtiny.so.{major}" }
failure = { status = "tiny_status", success = "TINY_OK", no_library = "TINY_ABSENT", no_function = "TINY_ABSENT" }
)";
}

// A copy of the project in which the only API is a new one, which has its spec and its pins.
class ProjectWithNewApi {
 public:
  ProjectWithNewApi() {
    fs::create_directory(scratch.path() / "project");
    for (const char* part :
         {"CMakeLists.txt", "CMakePresets.json", "cmake", "runtime", "scripts", "tools"})
      fs::copy(config::source / part, path(part), fs::copy_options::recursive);
    fs::remove_all(path("tools/backends"));
    scratch.write("sdk/include/tiny.h",
                  "#define TINY_MAJOR 1\n"
                  "typedef enum { TINY_OK, TINY_ABSENT } tiny_status;\n"
                  "#ifdef __cplusplus\nextern \"C\"\n#endif\n"
                  "tiny_status tiny_start(int flags);\n");
    fs::create_directories(scratch / "cache/sdks");
    fs::create_directory_symlink(scratch / "sdk", scratch / "cache/sdks/tiny-1.0");
    write("generator/specs/tiny.toml", tiny_spec());
    write("scripts/sdks.txt", "tiny-1.0 conda tiny=1.0\n");
    write("scripts/bindings.txt", "# A comment, and a blank line.\n\ntiny1 tiny tiny-1.0\n");
  }

  [[nodiscard]] std::string path(const std::string& file) const {
    return scratch / ("project/" + file);
  }

  void write(const std::string& file, const std::string& text) { scratch.write(path(file), text); }

  void regenerate() const {
    succeed({path("scripts/regenerate")},
            {"GPUSHIM_GEN=" + (config::programs / "gpushim-gen").string(),
             "GPUSHIM_CACHE=" + scratch / "cache"});
  }

  // The copy lacks the compute layer, the generator, the SDK and the files that are only installed.
  [[nodiscard]] Result configure(const std::string& preset = "default") const {
    return run({config::cmake, "-S", path(""), "--preset", preset, "-DCMAKE_BUILD_TYPE=None",
                "-DGPUSHIM_BUILD_COMPUTE=OFF", "-DGPUSHIM_BUILD_GENERATOR=OFF",
                "-DGPUSHIM_BUILD_SDK=OFF", "-DGPUSHIM_BUILD_SHARED=OFF", "-DGPUSHIM_INSTALL=OFF"});
  }

  void check_is_refused(const std::string& complaint) const {
    const Result result = configure();
    CHECK(result.status != 0);
    CHECK_THAT(result.err, ContainsSubstring(complaint));
  }

  // Checks the complaint while the file has this text, and then puts the file back.
  void check_is_refused_with(const std::string& file, const std::string& text,
                             const std::string& complaint) {
    const std::string original = read(path(file));
    write(file, text);
    check_is_refused(complaint);
    write(file, original);
  }

  Scratch scratch;
};

}  // namespace

TEST_CASE("an API with only a spec and pins gets its targets, and its rows in info and smoke",
          "[slow]") {
  ProjectWithNewApi project;
  project.regenerate();
  REQUIRE(project.configure().err == "");
  succeed({config::cmake, "--build", project.path("build/default")});
  CHECK(fs::exists(project.path("build/default/lib/libgpushim_tiny1.a")));

  const std::string library = project.scratch / "libtiny.so.1";
  succeed({"gcc", "-shared", "-Wl,-soname,libtiny.so.1", "-o", library,
           project.scratch.write("tiny.c", "int tiny_start(int flags) { return flags; }\n")});
  const Words installed{"GPUSHIM_TINY_PATH=" + library};
  const std::string tool = project.path("build/default/bin/gpushim");
  CHECK_THAT(succeed({tool, "--help"}), ContainsSubstring("The APIs are tiny."));
  const auto facts = rows_of(succeed({tool, "info", "--all", "--json"}, installed));
  CHECK(column(facts, "binding") == Words{"tiny1"});
  CHECK(column(facts, "status") == Words{"loaded"});
  CHECK(column(rows_of(succeed({tool, "smoke", "--require=tiny", "--json"}, installed)),
               "result") == Words{"loaded only"});
  CHECK(column(rows_of(succeed({tool, "smoke", "--all", "--json"})), "result") ==
        Words{"not installed"});
}

TEST_CASE("a forgotten step of adding an API stops the configuration, and says what to do") {
  ProjectWithNewApi project;
  project.check_is_refused(
      "tiny1 is pinned, but is not in generated/. Run scripts/regenerate tiny");
  project.regenerate();
  REQUIRE(project.configure().err == "");

  const std::string pins = "scripts/bindings.txt";
  const std::string pin = "tiny1 tiny tiny-1.0\n";
  project.check_is_refused_with(pins, "", "generator/specs/tiny.toml has no pin");
  project.check_is_refused_with(pins, "", "generated/tiny1 has no pin");
  project.check_is_refused_with(pins, pin + "other1 other tiny-1.0\n",
                                "Write generator/specs/other.toml");
  project.check_is_refused_with(pins, pin + pin, "pins tiny1 twice");
  project.check_is_refused_with(pins, "tiny1 tiny\n", "has the row 'tiny1 tiny'");
  project.check_is_refused_with(pins, "tiny1 tiny tiny-1.0 tiny-0.9\n", "unknown SDK tiny-0.9");
  project.check_is_refused_with("scripts/sdks.txt", "", "unknown SDK tiny-1.0");

  project.write("tools/backends/tinny.cpp", "");
  project.check_is_refused("tools/backends/tinny.cpp is the smoke check of no API");
  project.write("generator/specs/tiny.toml", tiny_spec("2"));
  project.regenerate();
  project.check_is_refused("tiny has no default binding");
}

TEST_CASE("an incomplete API stops neither the generator's build nor a consumer's") {
  ProjectWithNewApi project;
  CHECK(project.configure("generator").status == 0);
  project.scratch.write("CMakeLists.txt",
                        "cmake_minimum_required(VERSION 3.22)\nproject(consumer C)\n"
                        "add_subdirectory(project)\n");
  succeed({config::cmake, "-GNinja", "-S", project.scratch.path(), "-B", project.scratch / "build",
           "-DGPUSHIM_BUILD_COMPUTE=OFF"});
}

}  // namespace gpushim::test
