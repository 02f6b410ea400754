#include <fmt/core.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#include <ctime>
#include <nlohmann/json.hpp>

#include "abi/compare.hpp"
#include "generator/tiny_api.hpp"
#include "model/json.hpp"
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

Report report_on(const std::string& before, const std::string& after) {
  const TinyApi old_api(in_c_linkage(before + "\n"));
  const TinyApi new_api(in_c_linkage(after + "\n"));
  return {old_api.subject().folder / "api.json", new_api.subject().folder / "api.json"};
}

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
  CHECK(report_on(before, after).change("x").at("impact") == impact);
}

TEST_CASE("a version's macro may change, and so may a record that the spec calls opaque") {
  const TinyApi before("#define TINY_VER_MINOR 1\ntypedef struct { long data[8]; } plan;\n");
  TinyApi after("#define TINY_VER_MINOR 2\ntypedef struct { long data[14]; } plan;\n");
  const Words diff{"diff", before.subject().folder / "api.json",
                   after.subject().folder / "api.json"};
  CHECK_THAT(generator(diff).out,
             ContainsSubstring("1 break the ABI") && ContainsSubstring("from 64 to 112"));
  after.scratch.write(after.spec, TinyApi::usual_spec() + "abi = { opaque = [\"plan\"] }\n");
  CHECK(generator(diff + Words{"--spec", after.spec}).status == 0);
}

TEST_CASE("diff judges reserved names, sentinels and masks by their place as well as their name") {
  const auto [label, before, after,
              impact] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {"Reserved in a name", "enum x { xReservedNow, xReservedPeak };",
       "enum x { xReservedPeak, xReservedNow };", "abi"},
      {"placeholder used", "enum x { A, X_UNUSED, C };", "enum x { A, B, C };", "harmless"},
      {"placeholder moved", "enum x { A, X_UNUSED1 };", "enum x { A, B, X_UNUSED1 };", "harmless"},
      {"status moved", "enum x { A, X_UNUSED };", "enum x { A, B, X_UNUSED };", "abi"},
      {"count", "enum x { kindA, kindCount };", "enum x { kindA, kindB, kindCount };", "harmless"},
      {"count before a size", "enum x { A, X_COUNT, X_32 = 0x7fffffff };",
       "enum x { A, B, X_COUNT, X_32 = 0x7fffffff };", "harmless"},
      {"last", "enum x { A, X_LAST = A };", "enum x { A, B, X_LAST = B };", "harmless"},
      {"count of something else", "enum x { X_A, X_CORE_COUNT };",
       "enum x { X_A, X_B, X_CORE_COUNT };", "abi"},
      {"limit", "enum x { X_A, X_MAX = 64 };", "enum x { X_A, X_MAX = 128 };", "abi"},
      {"operation", "enum x { X_MIN, X_MAX };", "enum x { X_MIN, X_SUM, X_MAX };", "abi"},
      {"mask gains a new flag", "enum x { A = 1, B = 2, X_ALL = 3 };",
       "enum x { A = 1, B = 2, C = 4, X_ALL = 7 };", "harmless"},
      {"mask gains an old flag", "enum x { A = 1, B = 2, C = 4, X_ALL = 3 };",
       "enum x { A = 1, B = 2, C = 4, X_ALL = 7 };", "abi"},
      {"measurement", "struct x { int bytesReserved; };", "struct x { float load; };", "abi"},
      {"no filler", "struct x { float padding; };", "struct x { int flags; };", "abi"},
      {"named filler", "struct x { int xReserved[2]; };", "struct x { int a, b; };", "harmless"},
      {"field in a gap", "struct x { char a; int b; };", "struct x { char a, c; int b; };", "abi"},
      {"new choice", "struct x { int a; };", "struct x { union { int a; short b; }; };",
       "harmless"},
  }));
  CAPTURE(label);
  CHECK(report_on(before, after).change("x").at("impact") == impact);
}

TEST_CASE("diff finds a break however the header spells it") {
  const auto [label, before, after, name] =
      GENERATE(table<std::string, std::string, std::string, std::string>({
          {"typedef first", "typedef struct x x; struct x { int a; };",
           "typedef struct x x; struct x { long a; };", "x"},
          {"enum's size", "enum __attribute__((packed)) x { A };", "enum x { A };", "x"},
          {"nameless enum", "enum { A, B };", "enum { C, A, B };", "B"},
          {"aligned typedef", "typedef struct { int a; } x;",
           "typedef struct { int a; } x __attribute__((aligned(16)));", "x"},
          {"other registers", "struct s { float a; int reserved; }; void x(struct s);",
           "struct s { float a, b; }; void x(struct s);", "x"},
          {"query for a version", "#define X_DEVICE_NAME 7\n#define X_DEVICE_VERSION 8",
           "#define X_DEVICE_NAME 7\n#define X_DEVICE_VERSION 9", "X_DEVICE_VERSION"},
          {"renamed cycle",
           "struct b; struct a { struct b* p; int n; }; struct b { struct a* p; };"
           "void w(struct a*); void x(struct b*);",
           "struct d; struct c { struct d* p; float n; }; struct d { struct c* p; };"
           "void w(struct c*); void x(struct d*);",
           "x"},
      }));
  CAPTURE(label);
  CHECK(report_on(before, after).change(name).at("impact") == "abi");
}

TEST_CASE("a record that grows breaks only the functions that have no room for it") {
  const auto header = [](const std::string& fields, const std::string& more) {
    return "typedef struct { " + fields + " } part;\n" +
           "typedef union { long long pad[2]; part p; } whole;\nvoid padded(whole*);\n" + more;
  };
  const auto change = [&](const std::string& fields, const std::string& more) {
    return report_on(header("void* a;", more), header(fields, more)).change("part");
  };
  CHECK(change("void *a, *b;", "").at("impact") == "harmless");
  CHECK(change("void *a, *b, *c;", "").at("impact") == "abi");
  CHECK(change("void *b, *a;", "").at("functions") == Words{"padded"});
  const nlohmann::json mixed = change("void *a, *b;", "void direct(part*);");
  CHECK(mixed.at("impact") == "abi");
  CHECK(mixed.at("functions") == Words{"direct"});
}

TEST_CASE("a spec's in_use overrules what a name and its place suggest") {
  TinyApi before("enum op { OP_SUM, OP_MAX };\nstruct s { int padding; };\n");
  const TinyApi after("enum op { OP_SUM, OP_MEAN, OP_MAX };\nstruct s { float scale; };\n");
  const Words diff{"diff", before.subject().folder / "api.json",
                   after.subject().folder / "api.json"};
  CHECK_THAT(generator(diff).out, ContainsSubstring("0 break the ABI"));
  const std::string spec = before.scratch.write(
      "own.toml", TinyApi::usual_spec() + "abi = { in_use = [\"OP_MAX\", \"padding\"] }\n");
  CHECK_THAT(generator(diff + Words{"--spec", spec}).out, ContainsSubstring("2 break the ABI"));
}

TEST_CASE("diff's time is linear in the size of the API", "[slow]") {
  // Each record points twice to the one before, and each has a function.
  const auto [length, new_name] =
      GENERATE(table<int, std::string>({{5000, "s"}, {200, "renamed"}}));
  Scratch scratch;
  const auto scan = [&, count = length](const std::string& name, const std::string& file) {
    std::string header = fmt::format("typedef struct {0}0 {{ int a; }} {0}0;\n", name);
    for (int at = 1; at < count; ++at) {
      header +=
          fmt::format("typedef struct {0}{1} {{ {0}{2} *a, *b; }} {0}{1}; int f{1}({0}{1}*);\n",
                      name, at, at - 1);
    }
    const TinyApi tiny(in_c_linkage(header));
    REQUIRE(generator({"scan", tiny.spec, "--sdk", tiny.sdk, "--out", scratch / file}).err == "");
    return gen::from_json(read(scratch / file), file);
  };
  const gen::Api before = scan("s", "before");
  const gen::Api after = new_name == "s" ? before : scan(new_name, "after");
  const std::clock_t start = std::clock();
  CHECK(gen::functions_that_differ(gen::compare(before, after, {})).empty());
  CHECK(std::clock() - start < 5 * CLOCKS_PER_SEC);
}

TEST_CASE("diff finds no break from CUDA 13.2 to 13.5") {
  const Scratch scratch;
  const Report report(scanned("cuda", "cuda-13.2", scratch), scanned("cuda", "cuda-13.5", scratch));
  CHECK(report.names("", "abi") == Words{});
  CHECK(report.names("", "source") == Words{});
  CHECK(report.change("CUDA_EVENT_RECORD_NODE_PARAMS").at("detail") ==
        "its size goes from 8 to 16, within a union's reserved bytes; ctx is new; gCtx is new");
}

TEST_CASE("diff finds only two changed signatures within one major of HIP") {
  const auto [api, older, newer, changed] =
      GENERATE(table<std::string, std::string, std::string, Words>({
          {"hip", "hip-6.2", "hip6", {}},
          {"hiprtc", "hip-6.2", "hiprtc6", {}},
          {"hip", "hip-7.1", "hip7", {"hipLibraryLoadData", "hipLibraryLoadFromFile"}},
      }));
  CAPTURE(newer);
  const Scratch scratch;
  CHECK(Report(scanned(api, older, scratch), committed(newer)).names("", "abi") == changed);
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
  CHECK(minor.change("CUdevSmResource").at("impact") == "harmless");
  CHECK(minor.change("CUDA_HOST_NODE_PARAMS_v2").at("impact") == "harmless");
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
