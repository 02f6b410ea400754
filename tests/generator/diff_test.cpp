#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <nlohmann/json.hpp>

#include "generator/tiny_api.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;

std::string committed(const std::string& binding) {
  return config::source / "generated" / binding / "api.json";
}

std::string scanned(const std::string& api, const std::string& name, const Scratch& scratch) {
  const fs::path folder = sdk(name);
  REQUIRE(generator({"scan", spec_path(api), "--sdk", folder, "--out", scratch / name}).err == "");
  return scratch / name;
}

class Report {
 public:
  Report(const std::string& before, const std::string& after) {
    const Result result = generator({"diff", before, after, "--json"});
    json_ = nlohmann::json::parse(result.out);
    CHECK(result.status == (json_.at("breaking") ? 1 : 0));
  }

  // Returns the names of the changes of this kind and impact. "" matches any.
  [[nodiscard]] Words names(const std::string& kind, const std::string& impact) const {
    Words found;
    for (const auto& change : json_.at("changes")) {
      if ((kind.empty() || change.at("kind") == kind) &&
          (impact.empty() || change.at("impact") == impact))
        found.push_back(change.at("name"));
    }
    return found;
  }

  [[nodiscard]] nlohmann::json change(const std::string& name) const {
    for (const auto& entry : json_.at("changes")) {
      if (entry.at("name") == name) return entry;
    }
    return {{"impact", "none"}};
  }

 private:
  nlohmann::json json_;
};

}  // namespace

TEST_CASE("diff tells what breaks from what is harmless") {
  const auto [label, before, after, impact] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"new enumerator", "typedef enum { A } x;", "typedef enum { A, B } x;", "harmless"},
          {"moved sentinel", "typedef enum { A, X_MAX } x;", "typedef enum { A, B, X_MAX } x;",
           "harmless"},
          {"no sentinel", "typedef enum { A, X_MAX, C } x;", "typedef enum { A, C, X_MAX, D } x;",
           "abi"},
          {"renumbered", "typedef enum { A, B } x;", "typedef enum { B, A } x;", "abi"},
          {"lost enumerator", "typedef enum { A, B } x;", "typedef enum { A } x;", "source"},
          {"added const", "void x(char**);", "void x(const char* const*);", "harmless"},
          {"wider parameter", "void x(int);", "void x(long);", "abi"},
          {"more parameters", "void x(int);", "void x(int, int);", "abi"},
          {"callback", "void x(void (*)(int));", "void x(void (*)(float));", "abi"},
          {"parameter's name", "void x(int a);", "void x(int b);", "none"},
          {"renamed reserved", "struct x { int a, reserved; };", "struct x { int a, reserved0; };",
           "harmless"},
          {"used reserved", "struct x { int a, reserved[3]; };",
           "struct x { int a, b, reserved[2]; };", "harmless"},
          {"renamed field", "struct x { int a; };", "struct x { int b; };", "source"},
          {"swapped fields", "struct x { int a, b; };", "struct x { int b, a; };", "abi"},
          {"field's type", "struct x { int a; };", "struct x { float a; };", "abi"},
          {"bit-field", "struct x { int a : 2; };", "struct x { int a : 3; };", "abi"},
          {"grown", "struct x { struct x* a; };", "struct x { struct x* a; int b; };", "abi"},
          {"typedef's meaning", "typedef int n; void x(n*);", "typedef long n; void x(n*);", "abi"},
          {"constant", "#define x 1", "#define x 2", "abi"},
          {"constant's spelling", "#define x 16", "#define x (1 << 4)", "none"},
          {"removed", "void x(void);", "", "source"},
      }));
  CAPTURE(label);
  const TinyApi old_api(in_c_linkage(before + "\n"));
  const TinyApi new_api(in_c_linkage(after + "\n"));
  CHECK(Report(old_api.subject().folder / "api.json", new_api.subject().folder / "api.json")
            .change("x")
            .at("impact") == impact);
}

TEST_CASE("diff finds CUDA's breaks, and calls 12's new functions harmless") {
  const Scratch scratch;
  const std::string first_13 = scanned("cuda", "cuda-13.0", scratch);
  const Report major(committed("cuda12"), first_13);
  Words moved = major.names("alias moved", "source");
  std::erase_if(moved, [&](const std::string& name) {
    return major.change(name).dump().find("in the view") != std::string::npos;
  });
  CHECK(moved.size() == 15);
  CHECK(major.change("cuCtxCreate").at("detail") == "from cuCtxCreate_v2 to cuCtxCreate_v4");
  CHECK(major.change("CUtensorMap").at("detail") == "its alignment goes from 64 to 128");

  const Report minor(first_13, committed("cuda13"));
  CHECK(minor.change("CUdevSmResource").at("impact") == "abi");
  CHECK(minor.change("CUDA_HOST_NODE_PARAMS_v2").at("impact") == "abi");
  CHECK(gen::contains(minor.change("CUDA_HOST_NODE_PARAMS_v2").at("functions"),
                      "cuGraphNodeSetParams"));

  const Report twelve(scanned("cuda", "cuda-12.0", scratch), committed("cuda12"));
  CHECK(gen::contains(twelve.names("function added", "harmless"), "cuMemcpyBatchAsync"));
  CHECK(twelve.names("function added", "harmless") == twelve.names("function added", ""));
  CHECK(twelve.names("function removed", "") == Words{});
}

TEST_CASE("diff finds HIP's breaks, and no others") {
  const Report report(committed("hip6"), committed("hip7"));
  CHECK(report.names("", "abi") ==
        Words{"hipDeviceGetTexture1DLinearMaxWidth", "hipDrvGraphAddMemsetNode",
              "hipDrvGraphExecMemsetNodeSetParams", "hipLaunchAttributeValue"});
  CHECK(report.change("hipLaunchAttributeValue").at("functions") ==
        Words{"hipGraphKernelNodeGetAttribute", "hipGraphKernelNodeSetAttribute"});
  CHECK(generator({"diff", committed("hiprtc6"), committed("hiprtc7")}).status == 0);
}

TEST_CASE("diff finds COMGR's 15 renumbered enumerators, and nvJitLink's six codes") {
  const Result result = generator({"diff", committed("comgr2"), committed("comgr3")});
  CHECK(result.status == 1);
  Words lines = lines_of(result.out);
  std::erase_if(lines, [](const std::string& line) {
    return line.find(" goes from ") == std::string::npos ||
           line.find("_LAST ") != std::string::npos;
  });
  CHECK(lines.size() == 15);
  CHECK_THAT(result.out, ContainsSubstring("AMD_COMGR_LANGUAGE_HIP goes from 4 to 3") &&
                             ContainsSubstring("reached by amd_comgr_do_action"));
  CHECK(Report(committed("nvjitlink12"), committed("nvjitlink13"))
            .names("value changed", "abi")
            .size() == 6);
}

TEST_CASE("diff finds nothing between a binding and itself, and refuses two APIs") {
  for (const std::string& binding : bindings())
    CHECK(Report(committed(binding), committed(binding)).names("", "") == Words{});
  const Result result = generator({"diff", committed("hip7"), committed("hiprtc7")});
  CHECK(result.status == 2);
  CHECK_THAT(result.err, ContainsSubstring("different APIs"));
}

}  // namespace gpushim::test
