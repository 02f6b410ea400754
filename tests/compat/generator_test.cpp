// The release's specs and scans, and the generator's flags.
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>

#include "compat/json_sample.hpp"
#include "compat/release.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

// The folder's own headers come before the installed ones of the same names.
Words options_for_folder(const Installation& installed, const fs::path& folder,
                         const Words& includes = {}) {
  const Words flags =
      includes + Words{"-I", folder / "include"} + installed.pkg_config({"--cflags", "gpushim"});
  return flags + installed.compile_folder(folder, flags) +
         installed.pkg_config({"--libs", "gpushim"});
}

void check_folder_works(const Installation& installed, const fs::path& folder,
                        const std::string& name) {
  const std::vector<BindingName> names = binding_names();
  const BindingName& binding = *std::ranges::find(names, name, &BindingName::name);
  const Words macros{"-DNAME=" + name, "-DAPI_" + binding.api, "-DHEADER=gpushim/" + name + ".hpp"};
  check_finds_library(
      installed.build("binding.cpp", macros + options_for_folder(installed, folder)), binding);
}

}  // namespace

TEST_CASE("0.1: each of the release's specs gives a binding that works") {
  const auto [api, sdk_name] = GENERATE(table<std::string, std::string>({
      {"cuda", "cuda-13.2"},
      {"nvrtc", "cuda-13.2"},
      {"nvjitlink", "cuda-13.2"},
      {"opencl", "opencl-2025.06.13"},
      {"hip", "rocm-7.2.4"},
      {"hiprtc", "rocm-7.2.4"},
      {"comgr", "rocm-7.2.4"},
  }));
  CAPTURE(api);
  const fs::path headers = exact_sdk(sdk_name);  // A frozen spec cannot learn a newer SDK.
  const Installation installed;
  const std::string folder = installed.scratch / api;
  succeed({installed.generator(), "generate", frozen("specs/" + api + ".toml"), "--sdk", headers,
           "--out", folder});
  check_folder_works(installed, folder, api);
}

TEST_CASE("0.1: emit makes a binding from the release's spec and api.json of NVRTC") {
  const Installation installed;
  const std::string folder = installed.scratch / "nvrtc12";
  succeed({installed.generator(), "emit", frozen("specs/nvrtc.toml"),
           frozen("scans/nvrtc-12.9.json"), "--out", folder});
  check_folder_works(installed, folder, "nvrtc12");
}

TEST_CASE("0.1: scan writes each key of the release's api.json, and takes --release") {
  const Installation installed;
  const std::string file = installed.scratch / "api.json";
  succeed({installed.generator(), "scan", frozen("sdks/gizmo.toml"), "--sdk",
           frozen("sdks/gizmo-1.4"), "--release", "1.4.7", "--out", file});
  const Json api = Json::parse(read(file));
  CHECK(lost_keys(Json::parse(read(frozen("scans/gizmo-1.4.json"))), api) == Words{});
  CHECK(api.at("release") == "1.4.7");
}

TEST_CASE("0.1: upgrade replaces a folder of the release, and keeps what the new SDK drops") {
  const Installation installed;
  const fs::path parent = installed.scratch / "folders";
  fs::copy(frozen("folders"), parent, fs::copy_options::recursive);
  succeed({installed.generator(), "upgrade", frozen("sdks/gizmo.toml"), "--sdk",
           frozen("sdks/gizmo-2.2"), "--release", "2.2.1", "--earlier",
           frozen("scans/gizmo-1.4.json"), "--out", parent});
  const Json api = Json::parse(read(parent / "gizmo2/api.json"));
  CHECK(api.at("release") == "2.2.1");
  Words retired;
  for (const Json& declaration : api.at("declarations")) {
    if (declaration.contains("retired")) retired.push_back(declaration.at("name"));
  }
  CHECK(retired == Words{"gizmoForget"});
  // A source file that was left over from the release would be compiled too.
  check_passes(installed.build("gizmo.c", options_for_folder(installed, parent / "gizmo2")));
}

TEST_CASE("0.1: bind takes each flag") {
  const Installation installed;
  const std::string folder = installed.scratch / "kit";
  const std::string spec = installed.scratch / "kit.toml";
  succeed(Words{installed.generator(), "bind", frozen("sdks/kit/kit.h"), "--out", folder,
                "--write-spec", spec, "--depfile", installed.scratch / "kit.d"} +
          words_of("--name kit --library libkit.so.1 --library libkit.so.2 --on-failure -1 "
                   "--on-failure double=-0.5 --on-failure part_*=0 --only kit_* --only part_* "
                   "--exclude kit_secret --own part.h --foreign kit_base.h "
                   "-- -DKIT_WIDE -D KIT_LEVEL=3") +
          Words{"-I" + frozen("sdks/kit/more")});
  const std::string rule = read(installed.scratch / "kit.d");
  CAPTURE(rule);
  CHECK(rule.starts_with(folder + ":"));
  CHECK(contains(rule, "/part.h"));

  const std::string again = installed.scratch / "again";
  succeed({installed.generator(), "generate", spec, "--sdk", frozen("sdks/kit"), "--out", again});
  for (const std::string& made : {folder, again}) {
    const Words options = options_for_folder(installed, made, {"-I", frozen("sdks/kit/more")});
    check_passes(installed.build("kit.c", options), {"GPUSHIM_KIT_PATH=" + stand_in("packaged")});
  }
}

}  // namespace gpushim::test
