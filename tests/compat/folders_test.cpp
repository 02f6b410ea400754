// The folders that the release's generator wrote, and the same ones written again from its specs.
#include <catch2/catch_test_macros.hpp>

#include "compat/json_sample.hpp"
#include "compat/release.hpp"
#include "support/config.hpp"

namespace gpushim::test {
namespace {

const Words folder_names{"tally", "gizmo2", "meter3"};

// In a folder that is written today, another minor's symbol is an alias of the binding's own.
const Renamed other_minors{{"__meterStart_3_2", "__meterStart_3_1"}};

// As the manual compiles a folder from bind.
Words options_for_folders(const Installation& installed, const fs::path& parent,
                          const std::string& package) {
  Words options;
  for (const std::string& name : folder_names) {
    options = options +
              installed.compile_folder(parent / name, installed.pkg_config({"--cflags", package})) +
              Words{"-I", parent / name / "include"};
  }
  return options + installed.pkg_config({"--cflags", "--libs", package});
}

void check_users_are_traced(const Installation& installed, const Words& options,
                            const Renamed& renamed = {}) {
  check_trace(installed.build("gizmo.c", options), "gizmo");
  check_trace(installed.build("meter.cpp", options), "meter", {}, renamed);
  const std::string tally = installed.build("tally.c", options);
  check_trace(tally, "tally");
  check_trace(tally, "tally-errors", {"GPUSHIM_TRACE=errors"});
  check_trace(tally, "tally-filtered", {"GPUSHIM_TRACE_FILTER=tally_s*,-tally_scale,tally_open"});
}

// Gives the options that build a program with the bundle.
Words bundle(const Installation& installed, const Words& arguments, const Words& macros = {}) {
  const std::string folder = installed.scratch / "bundle";
  succeed(Words{installed.generator(), "bundle", "--out", folder} + arguments);
  return installed.compile_folder(folder, macros) + Words{"-DBUNDLE", "-I", folder};
}

}  // namespace

TEST_CASE("0.1: the release's folders compile by hand and run") {
  const Installation installed;
  const Words options = options_for_folders(installed, frozen("folders"), "gpushim");
  for (const char* source : {"tally.c", "gizmo.c", "meter.cpp"})
    check_passes(installed.build(source, options));
}

TEST_CASE("0.1: the release's folders compile by hand and are traced") {
  const Installation installed;
  check_users_are_traced(installed,
                         options_for_folders(installed, frozen("folders"), "gpushim-trace"));
}

TEST_CASE("0.1: bundle takes the release's folders, beside a binding of ours") {
  const Installation installed;
  Words arguments{"hiprtc"};
  for (const std::string& name : folder_names) arguments.push_back(frozen("folders/" + name));
  check_passes(installed.build("tally.c", bundle(installed, arguments)));
  check_users_are_traced(installed, bundle(installed, arguments, {"-DGPUSHIM_TRACING"}));
}

TEST_CASE("0.1: bundle takes --only and --from, and its header takes each macro") {
  Installation installed;
  const std::string list = installed.scratch.write("list.txt", "# Kept\nnvrtcCompile*,\n");
  const Words options = bundle(installed, {"nvrtc", "--only", list, "--from", config::source});
  for (const char* macro : {"-DNEITHER", "-DGPUSHIM_LOADER_ONLY", "-DGPUSHIM_NO_WRAPPERS"}) {
    CAPTURE(macro);
    check_passes(installed.build("narrowed.cpp", options + Words{macro}));
  }
}

TEST_CASE("0.1: the folders' specs still give bindings that do the same") {
  const Installation installed;
  const std::string generator = installed.generator();
  const fs::path parent = installed.scratch / "folders";
  succeed({generator, "generate", frozen("sdks/tally.toml"), "--sdk", frozen("sdks/tally"), "--out",
           parent / "tally"});
  succeed({generator, "upgrade", frozen("sdks/gizmo.toml"), "--sdk", frozen("sdks/gizmo-2.1"),
           "--earlier", frozen("scans/gizmo-1.4.json"), "--out", parent});
  succeed({generator, "generate", frozen("sdks/meter.toml"), "--sdk", frozen("sdks/meter-3.1"),
           "--out", parent / "meter3"});
  check_users_are_traced(installed, options_for_folders(installed, parent, "gpushim-trace"),
                         other_minors);

  for (const std::string& name : folder_names) {
    const std::string then = frozen("folders/" + name + "/api.json");
    const std::string now = parent / name / "api.json";
    CAPTURE(name);
    // A name's clash in C++ is still read, but is now worked out when the code is written. Without
    // that key, a named type is stored as a plain string.
    const Words clash{"/declarations/*/type/fields/*/type/clashes",
                      "/declarations/*/type/fields/*/type/name"};
    CHECK(lost_keys(Json::parse(read(then)), Json::parse(read(now))) ==
          (name == "tally" ? clash : Words{}));
    CHECK(Json::parse(run({generator, "diff", then, now, "--json"}).out).at("changes") ==
          Json::array());
  }
}

TEST_CASE("0.1: emit takes the api.json of each of the release's folders") {
  const Installation installed;
  const fs::path parent = installed.scratch / "folders";
  for (const std::string& name : folder_names) {
    const std::string api = name.substr(0, name.find_first_of("0123456789"));
    succeed({installed.generator(), "emit", frozen("sdks/" + api + ".toml"),
             frozen("folders/" + name + "/api.json"), "--out", parent / name});
  }
  check_users_are_traced(installed, options_for_folders(installed, parent, "gpushim-trace"),
                         other_minors);
}

}  // namespace gpushim::test
