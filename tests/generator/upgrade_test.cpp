#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "abi/probe.hpp"
#include "generator/tiny_api.hpp"
#include "model/json.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

Result regenerate(const Words& arguments) {
  return run(Words{config::source / "scripts/regenerate"} + arguments,
             {"GPUSHIM_GEN=" + (config::programs / "gpushim-gen").string(),
              "GPUSHIM_CACHE=" + config::sdks.parent_path().string()});
}

// Copies only the committed api.json files, which hold what earlier releases offered.
void copy_models(const fs::path& folder, const Words& names) {
  for (const std::string& binding : names) {
    fs::create_directories(folder / binding);
    fs::copy_file(config::source / "generated" / binding / "api.json",
                  folder / binding / "api.json");
  }
}

// The version that the CUDA binding says each function needs must agree with the SDK itself.
void check_dates(const gen::Api& sdk_api) {
  std::set<std::string> declared;
  for (const gen::Declaration& declaration : sdk_api.declarations)
    declared.insert(declaration.name);
  const std::string file = config::source / "generated/cuda13/api.json";
  Words wrong;
  for (const gen::Declaration& function : gen::from_json(read(file), file).declarations) {
    if (function.kind != gen::Declaration::Kind::function || function.file != "cuda.h") continue;
    if (declared.contains(function.name) != (function.since <= sdk_api.version))
      wrong.push_back(function.name);
  }
  CHECK(wrong == Words{});
}

}  // namespace

TEST_CASE("scripts/regenerate gives the committed files, which hold no local path") {
  const std::string api = GENERATE(from_range(default_apis));
  CAPTURE(api);
  Words names;
  for (const Pin& pin : pins()) {
    if (pin.api != api) continue;
    for (const std::string& name : Words{pin.sdk} + pin.earlier) exact_sdk(name);
    names.push_back(pin.binding);
  }
  const Scratch scratch;
  copy_models(scratch.path(), names);
  REQUIRE(regenerate({api, "--out", scratch.path()}).err == "");
  for (const std::string& name : names) {
    CHECK(differing(snapshot(scratch / name), snapshot(config::source / "generated" / name)) ==
          Words{});
  }
  const auto files = snapshot(scratch.path());
  for (const auto& [name, text] : files) {
    for (const std::string& local : {scratch / "", config::source.string() + "/",
                                     config::sdks.string(), std::string("/usr/include")}) {
      if (text.find(local) != std::string::npos) FAIL(name << " holds " << local);
    }
  }
}

TEST_CASE("generate runs unchanged on other SDKs, and the probe passes on each") {
  const auto [api, name] =
      GENERATE(table<std::string, std::string>({{"cuda", "cuda-11.8"},
                                                {"cuda", "cuda-12.0"},
                                                {"cuda", "cuda-12.4"},
                                                {"cuda", "cuda-13.0"},
                                                {"hip", "hip-6.2"},
                                                {"opencl", "opencl-2023.02.06"}}));
  CAPTURE(name);
  const fs::path folder = sdk(name);
  const Scratch scratch;
  REQUIRE(generator({"generate", spec_path(api), "--sdk", folder, "--out", scratch.path()}).err ==
          "");
  Subject subject(spec_path(api), scratch.path(), folder);
  succeed(compiler("gcc", "c++17") + strict + subject.our_options() +
          Words{"-fsyntax-only", scratch / "slots.cpp"});
  if (api == "cuda") check_dates(subject.api);
  // The other views are left to the tests of the committed bindings.
  std::erase_if(subject.spec.views, [](const gen::View& view) {
    return !is_thorough() &&
           !gen::contains(Words{"default", "per_thread", "target_120"}, view.name);
  });
  check_probe_in_every_view(subject);
}

TEST_CASE("a function that an older SDK declares as C++ is bound through its substitute") {
  TinyApi tiny("#ifdef __cplusplus\ntiny_status launch(int size);\n#endif\n");
  std::string spec = gen::replace_all(TinyApi::usual_spec(), R"(includes = ["status.h", "tiny.h"])",
                                      R"(includes = ["status.h"], cxx_includes = ["tiny.h"])");
  tiny.scratch.write(tiny.spec, spec);
  REQUIRE(tiny.generate().status == 2);

  spec =
      gen::replace_all(spec, R"(.so.1" })", R"(.so.1", substitutes = { launch = "_Z6launchi" } })");
  tiny.scratch.write(tiny.spec, spec);
  const Subject subject = tiny.subject();
  const std::string library = tiny.scratch / "libtiny.so.1";
  succeed(compiler("gcc", "c++17") +
          Words{"-shared", "-fPIC", "-o", library,
                tiny.scratch.write("library.cpp", "int launch(int size) { return size != 7; }\n")});
  const std::string program = tiny.scratch / "program";
  succeed(
      compiler("gcc", "c++17") + subject.our_options() +
      Words{"-o", program, tiny.out + "/slots.cpp", tiny.out + "/shim.cpp",
            tiny.scratch.write("main.cpp", "#include <tiny.h>\nint main() { return launch(7); }\n"),
            "-xnone", target().archives / "libgpushim_runtime.a"});
  CHECK(run({program}, {"GPUSHIM_TINY_PATH=" + library}).status == 0);
}

TEST_CASE("the SDK's version is found in the vendor's, conda's, Debian's and a wheel's layout") {
  const auto [headers, libraries] =
      GENERATE(table<std::string, std::string>({{"include", "lib64"},
                                                {"targets/x86_64-linux/include", "lib"},
                                                {"usr/include", "usr/lib/x86_64-linux-gnu"},
                                                {"lib/python3.12/site-packages/nvidia/cu13/include",
                                                 "lib/python3.12/site-packages/nvidia/cu13/lib"}}));
  CAPTURE(headers);
  Scratch scratch;
  scratch.write("an SDK/" + headers + "/nvrtc.h",
                read(sdk("cuda-13.5") / "nvidia/cu13/include/nvrtc.h"));
  scratch.write("an SDK/" + libraries + "/libnvrtc-builtins.so.13.9", "");
  copy_models(scratch / "out", {"nvrtc13"});
  const Result result =
      regenerate({"nvrtc", "--sdk", scratch / "an SDK", "--out", scratch / "out"});
  CHECK(result.err == "");
  CHECK_THAT(result.out, ContainsSubstring("nvrtc 13.5 to 13.9: 0 break the ABI"));
}

TEST_CASE("an older SDK does not replace a newer binding") {
  const fs::path older = sdk("cuda-13.0");
  const Scratch scratch;
  copy_models(scratch.path(), {"nvrtc13"});
  const auto before = snapshot(scratch.path());
  CHECK_THAT(regenerate({"nvrtc", "--sdk", older, "--out", scratch.path()}).err,
             ContainsSubstring("this SDK is the older 13.0"));
  CHECK(differing(before, snapshot(scratch.path())) == Words{});
}

TEST_CASE("a new major becomes a binding that builds, with no change to any code") {
  Scratch scratch;
  std::string header = read(sdk("rocm-7.2.4") / "usr/include/amd_comgr/amd_comgr.h");
  header = gen::replace_all(header, "INTERFACE_VERSION_MAJOR 3", "INTERFACE_VERSION_MAJOR 4");
  scratch.write("sdk/include/amd_comgr/amd_comgr.h",
                gen::replace_all(header, "LANGUAGE_HIP = 0x3", "LANGUAGE_HIP = 0x9"));
  copy_models(scratch / "out", {"comgr2", "comgr3"});
  CHECK_THAT(regenerate({"comgr", "--sdk", scratch / "sdk", "--out", scratch / "out"}).out,
             ContainsSubstring("comgr4 is a new binding") &&
                 ContainsSubstring("AMD_COMGR_LANGUAGE_HIP goes from 3 to 9"));
  CHECK_FALSE(fs::exists(scratch / "out/comgr4/include/gpushim/comgr.h"));
  CHECK(fs::exists(scratch / "out/comgr3/include/gpushim/comgr.h"));
  succeed({config::cmake, "-GNinja", "-S", config::source, "-B", scratch / "build",
           "-DCMAKE_BUILD_TYPE=None", "-DGPUSHIM_REGENERATED=" + scratch / "out"});
  succeed({config::cmake, "--build", scratch / "build", "--target", "gpushim_comgr4",
           "gpushim_tool_comgr4"});
  CHECK(symbols({scratch / "build/lib/libgpushim_comgr4.a"}).contains("amd_comgr_do_action"));
}

TEST_CASE("what an earlier release offered is never dropped") {
  TinyApi tiny(
      in_c_linkage("#define OLD_LIMIT 4\ntypedef enum { KEPT, DROPPED } mode;\ntypedef struct { "
                   "mode how; } old_options;\n"
                   "tiny_status old_call(const old_options* options);\n"));
  const Words upgrade{"upgrade", tiny.spec, "--sdk", tiny.sdk, "--out", tiny.out};
  REQUIRE(generator(upgrade).err == "");
  tiny.scratch.write(
      tiny.sdk + "/include/tiny.h",
      in_c_linkage("typedef enum { KEPT } mode;\ntiny_status new_call(mode how);\n"));
  CHECK_THAT(generator(upgrade).out, ContainsSubstring("function removed: old_call"));
  const auto once = snapshot(tiny.out);
  REQUIRE(generator(upgrade).err == "");
  CHECK(differing(once, snapshot(tiny.out)) == Words{});

  const std::string binding = tiny.out + "/tiny1/";
  succeed(
      compiler("gcc", "c++17") + strict + our_headers() +
      Words{
          "-I", binding + "include", binding + "slots.cpp", binding + "names.cpp",
          binding + "shim.cpp",
          tiny.scratch.write(
              "old.cpp",
              "#include <gpushim/tiny.h>\nint main() {\n  const old_options options = {DROPPED};\n"
              "  return old_call(&options) == TINY_ABSENT && OLD_LIMIT == 4 ? 0 : 1;\n}\n"),
          "-L", config::archives, "-lgpushim_runtime", "-o", tiny.scratch / "old"});
  succeed({tiny.scratch / "old"});
}

}  // namespace gpushim::test
