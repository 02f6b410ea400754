// With a fake library, because a real one would refuse the arbitrary arguments.
#include <fmt/core.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "emit/binding.hpp"
#include "emit/c_syntax.hpp"
#include "support/config.hpp"
#include "support/fake.hpp"
#include "support/subject.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"
#include "support/trace_lines.hpp"

namespace gpushim::test {
namespace {

bool is_on_target(const gen::Symbol& symbol) {
  return symbol.when.empty() || (target().is_windows() && symbol.when == "defined(_WIN32)");
}

// In the view that has the most functions, so that the compiler checks the most definitions.
std::string fake_library(const Subject& subject, const gen::Binding& binding) {
  std::string text;
  const auto widest = std::ranges::find_if(subject.spec.views, [](const gen::View& view) {
    return view.declare_everywhere || view.name == "everything" || view.name == "no_inline";
  });
  for (const std::string& macro : widest != subject.spec.views.end() ? widest->define : Words{}) {
    text += "#define " + macro + "\n";
  }
  text += subject.includes() + "#include \"traffic.hpp\"\n";
  for (const gen::Symbol& symbol : binding.symbols()) {
    if (!is_on_target(symbol)) continue;
    const gen::Type type = gen::with_parameter_names(symbol.function->type);
    text += fmt::format(
        "#undef {0}\nextern \"C\" {1} {{ return traffic::receive<{2}>(\"{0}\"{3}{4}; }}\n",
        symbol.name, gen::declare(type, symbol.name), gen::declare(type.target(), ""),
        type.parameters.empty() ? "" : ", ", gen::argument_list(type).substr(1));
  }
  return text;
}

std::string caller(const gen::Binding& binding) {
  std::string declarations;
  std::string shims;
  std::string wrappers;
  for (const gen::Symbol& symbol : binding.symbols()) {
    if (!is_on_target(symbol)) continue;
    const std::string type = gen::declare(gen::pointer_to(symbol.function->type), "");
    const auto call = [&](const std::string& scope) {
      return fmt::format("  visit(\"{0}\", static_cast<{1}>({2}::{0}));\n", symbol.name, type,
                         scope);
    };
    shims += call("");
    if (symbol.name == symbol.function->name) {
      wrappers += call("gpushim::" + binding.name());
    } else {
      declarations += "extern \"C\" " + gen::declare(symbol.function->type, symbol.name) + ";\n";
    }
  }
  return fmt::format(R"({}#include "traffic.hpp"
{}
static char mode;
template <typename Function> void visit(const char* symbol, Function* function) {{
  mode == 'n' ? traffic::call_without_library(symbol, function) : traffic::call_twice(symbol, function);
}}
void through_shims() {{
{}}}
void through_wrappers() {{
{}}}
int main(int, char** argv) {{
  gpushim_load(gpushim_lib_{}());
  std::fputs("start\n", stderr);
  mode = *argv[1];
  mode == 'w' ? through_wrappers() : through_shims();
}}
)",
                     binding.source_preamble(), declarations, shims, wrappers, binding.name());
}

// What docs/loading.md promises, written down apart from the specs.
std::string promised_without_library(const std::string& api, const gen::Declaration& function) {
  const std::map<std::string, std::string> codes{
      {"cuda", "100"},  {"hip", "100"},     {"opencl", "-59"}, {"nvrtc", "11"},
      {"hiprtc", "11"}, {"nvjitlink", "6"}, {"comgr", "1"}};
  const std::string result = gen::declare(function.type.target(), "");
  const auto& parameters = function.type.parameters;
  const bool describes =
      gen::matches_any({"*GetErrorName", "*GetErrorString", "*_status_string"}, function.name);
  if (function.name == "clGetPlatformIDs") return "-1001";
  if (result == "const char *") return describes ? "text" : "empty";
  if (describes) return "0";
  if (gen::matches_any({"*[rR]esult", "hipError_t", "cl_int", "amd_comgr_status_t"}, result))
    return codes.at(api);
  if (!parameters.empty() && parameters.back().name == "errcode_ret")
    return "null " + codes.at(api);
  const std::map<std::string, std::string> others{{"void", "void"},
                                                  {"int", "-1"},
                                                  {"size_t", "0"},
                                                  {"hipChannelFormatDesc", "zeros"},
                                                  {"void *", "null 0"}};
  return others.contains(result) ? others.at(result) : "nothing is promised for " + result;
}

void check_without_library(const gen::Binding& binding, const std::string& output) {
  Words promised;
  for (const gen::Symbol& symbol : binding.symbols()) {
    if (is_on_target(symbol))
      promised.push_back(symbol.name + " " +
                         promised_without_library(binding.api.name, *symbol.function));
  }
  const Words seen = lines_of(output);
  const auto [ours, theirs] = std::ranges::mismatch(seen, promised);
  CHECK((ours != seen.end() ? *ours : "") == (theirs != promised.end() ? *theirs : ""));
}

// Gives the symbols that were called.
std::set<std::string> check_traffic(const Result& result) {
  REQUIRE(result.status == 0);
  const Words sent = lines_of(result.out);
  const Words received = lines_of(result.err.substr(result.err.find("start\n") + 6));
  const auto [ours, theirs] = std::ranges::mismatch(sent, received);
  CHECK((ours != sent.end() ? *ours : "") == (theirs != received.end() ? *theirs : ""));
  std::set<std::string> called;
  for (const std::string& line : received) called.insert(words_of(line).at(0));
  CHECK(received.size() == 2 * called.size());
  return called;
}

}  // namespace

TEST_CASE(
    "every function forwards on its first call and its second, and fails as promised with no "
    "library",
    "[cross]") {
  const std::string name = GENERATE(from_range(bindings()));
  CAPTURE(name);
  const Subject subject(name);
  const gen::Binding binding(subject.api, subject.spec);
  Scratch scratch;
  const Words cxx =
      subject.cxx_compiler() + Words{"-w", "-I", config::source / "tests/abi/programs"};
  const Words ours = subject.our_options() + Words{"-I", subject.folder};
  const std::string soname = binding.with_version(subject.spec.library.name);
  succeed(cxx + subject.vendor_options() + target().library_options(scratch / soname) +
          Words{scratch.write("fake.cpp", fake_library(subject, binding))});
  succeed(cxx + ours +
          Words{"-c", scratch.write("caller.cpp", caller(binding)), "-o", scratch / "caller.o"});
  succeed(Words{target().cxx, scratch / "caller.o"} + target().program_options(scratch / "caller") +
          shim_archives(name));

  const Words environment{"GPUSHIM_" + gen::upper(name) + "_PATH=" + scratch / soname};
  auto shims = symbols(
      {"--defined-only", "--extern-only", target().archives / ("libgpushim_" + name + ".a")});
  std::erase_if(shims, [](const std::string& symbol) { return symbol.starts_with("__imp_"); });
  CHECK(check_traffic(target().run({scratch / "caller", "shims"}, environment)) == shims);
  if (target().is_native()) {
    // The shim of a platform that has none in assembly.
    succeed(cxx + ours +
            Words{"-DGPUSHIM_DETAIL_PORTABLE_SHIM", subject.folder / "shim.cpp", "-xnone",
                  scratch / "caller.o", "-o", scratch / "portable"} +
            cxx_archives(name));
    CHECK(check_traffic(run({scratch / "portable", "shims"}, environment)) == shims);
    // The arguments are random, so the tracer meets a wild pointer in every place that has one.
    succeed(Words{"g++", scratch / "caller.o", "-o", scratch / "traced",
                  "-Wl,-u,gpushim_detail_tracer,-u,gpushim_" + name + "_tracing",
                  "-lgpushim_trace"} +
            shim_archives(name));
    CHECK(check_traffic(run({scratch / "traced", "shims"},
                            environment + Words{"GPUSHIM_TRACE_FILE=" + scratch / "log"})) ==
          shims);
    std::multiset<std::string> logged;
    for (const std::string& call : traced_calls(read(scratch / "log")))
      logged.insert(call.substr(0, call.find('(')));
    CHECK(logged.size() == 2 * shims.size());
    CHECK(std::ranges::includes(logged, shims));
  }
  check_without_library(binding,
                        target().succeed({scratch / "caller", "no library"}, no_libraries()));
  std::set<std::string> declared;
  for (const std::string& symbol : shims) {
    if (binding.find_function(symbol) != nullptr) declared.insert(symbol);
  }
  CHECK(check_traffic(target().run({scratch / "caller", "wrappers"}, environment)) == declared);
}

}  // namespace gpushim::test
