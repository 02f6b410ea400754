// Calls every function of each binding. The library is a fake, because a real one would refuse the
// arbitrary arguments.
#include <fmt/core.h>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/promises.hpp"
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

// The source of a library that defines every function. It includes the vendor's headers in the view
// that has the most functions, so that the compiler checks the most definitions.
std::string fake_library(const Subject& subject, const gen::Binding& binding) {
  std::string text;
  gen::ViewMacros widest = binding.widest_macros();
  for (const gen::View& view : subject.spec.views) {
    for (const std::string& macro : view.declare_everywhere ? view.define : Words{})
      widest.define.emplace(macro, "1");
  }
  for (const auto& [macro, value] : widest.define)
    text += fmt::format("#define {} {}\n", macro, value);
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
      return fmt::format("  visit(\"{}\", static_cast<{}>({}::{}));\n", symbol.function->name, type,
                         scope, symbol.name);
    };
    shims += call("");
    if (symbol.has_slot()) {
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

void check_without_library(const gen::Binding& binding, const std::string& output) {
  Words promised;
  for (const gen::Symbol& symbol : binding.symbols()) {
    if (is_on_target(symbol))
      promised.push_back(symbol.function->name + " " +
                         promised_without_library(binding, *symbol.function));
  }
  const Words seen = lines_of(output);
  const auto [ours, theirs] = std::ranges::mismatch(seen, promised);
  CHECK((ours != seen.end() ? *ours : "") == (theirs != promised.end() ? *theirs : ""));
}

// On Windows the runtime reads a library's major from its file name, so the fake needs the real
// name.
void require_known_dll_name(const Subject& subject) {
  if (!target().is_windows() || !subject.spec.library.has_majors()) return;
  const std::string soname = subject.soname();
  if (target().library(soname) == soname.substr(0, soname.find(".so")) + ".dll")
    FAIL("add the DLL name of " << soname << " to with_dll_names() in tests/support/target.cpp");
}

// Checks that the library received what the caller sent. Returns the symbols that were called.
std::multiset<std::string> check_traffic(const Result& result) {
  REQUIRE(result.status == 0);
  const Words sent = lines_of(result.out);
  Words received = lines_of(result.err.substr(result.err.find("start\n") + 6));
  // The binding itself asks for up to 64 platforms, before a function that some may lack.
  std::erase_if(received, [](const std::string& line) {
    return line.starts_with("clGetPlatformIDs 40000000 ");
  });
  const auto [ours, theirs] = std::ranges::mismatch(sent, received);
  CHECK((ours != sent.end() ? *ours : "") == (theirs != received.end() ? *theirs : ""));
  std::multiset<std::string> called;
  for (const std::string& line : received) called.insert(words_of(line).at(0));
  return called;
}

// What the library gets when each symbol is called twice. A symbol of another minor version reaches
// the function of the binding's own.
std::multiset<std::string> two_calls_of(const gen::Binding& binding,
                                        const std::set<std::string>& symbols) {
  std::multiset<std::string> calls;
  for (const std::string& name : symbols) {
    const auto known = std::ranges::find(binding.symbols(), name, &gen::Symbol::name);
    REQUIRE(known != binding.symbols().end());
    calls.insert({known->function->name, known->function->name});
  }
  return calls;
}

}  // namespace

TEST_CASE(
    "every function forwards on its first call and its second, and fails as promised with no "
    "library",
    "[cross]") {
  const std::string name = GENERATE(from_range(chosen_bindings()));
  CAPTURE(name);
  const Subject subject(name);
  const gen::Binding binding(subject.api, subject.spec);
  Scratch scratch;
  const Words cxx =
      subject.cxx_compiler() + Words{"-w", "-I", config::source / "tests/abi/programs"};
  const Words ours = subject.our_options() + Words{"-I", subject.folder};
  const std::string soname = subject.soname();
  require_known_dll_name(subject);
  succeed(cxx + subject.vendor_options() + target().library_options(scratch / soname) +
          Words{scratch.write("fake.cpp", fake_library(subject, binding))});
  succeed(cxx + ours +
          Words{"-c", scratch.write("caller.cpp", caller(binding)), "-o", scratch / "caller.o"});
  succeed(Words{target().cxx, scratch / "caller.o"} + target().program_options(scratch / "caller") +
          shim_archives(name));

  const Words environment{"GPUSHIM_" + gen::upper(name) + "_PATH=" + scratch / soname};
  auto shims = symbols(
      {"--defined-only", "--extern-only", target().archives / ("libgpushim_" + name + ".a")});
  std::erase_if(shims, [](const std::string& symbol) {
    return symbol.starts_with("__imp_") || symbol.find("gpushim_") != std::string::npos;
  });
  const std::multiset<std::string> calls = two_calls_of(binding, shims);
  CHECK(check_traffic(target().run({scratch / "caller", "shims"}, environment)) == calls);
  if (target().is_native()) {
    // The portable shim serves the platforms for which there is none in assembly.
    Words sources{subject.folder / "shim.cpp", subject.folder / "extension_shim.cpp"};
    if (!fs::exists(sources.back())) sources.pop_back();
    succeed(cxx + ours + sources +
            Words{"-DGPUSHIM_DETAIL_PORTABLE_SHIM", "-xnone", scratch / "caller.o", "-o",
                  scratch / "portable"} +
            cxx_archives(name));
    CHECK(check_traffic(run({scratch / "portable", "shims"}, environment)) == calls);
    // The arguments are random, so the tracer meets a wild pointer in every place that has one.
    succeed(Words{"g++", scratch / "caller.o", "-o", scratch / "traced",
                  "-Wl,-u,gpushim_detail_tracer,-u,gpushim_" + name + "_tracing",
                  "-lgpushim_trace"} +
            shim_archives(name));
    CHECK(check_traffic(run({scratch / "traced", "shims"},
                            environment + Words{"GPUSHIM_TRACE_FILE=" + scratch / "log"})) ==
          calls);
    std::multiset<std::string> logged;
    for (const std::string& call : traced_calls(read(scratch / "log")))
      logged.insert(call.substr(0, call.find('(')));
    CHECK(logged == calls);
  }
  check_without_library(binding,
                        target().succeed({scratch / "caller", "no library"}, no_libraries()));
  std::set<std::string> declared;
  for (const std::string& symbol : shims) {
    if (binding.find_function(symbol) != nullptr) declared.insert(symbol);
  }
  CHECK(check_traffic(target().run({scratch / "caller", "wrappers"}, environment)) ==
        two_calls_of(binding, declared));
}

}  // namespace gpushim::test
