#include "abi/probe.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

std::set<std::string> facts_seen(const Subject& subject, const std::string& source,
                                 const Words& compiler) {
  const Scratch scratch;
  const std::string object = scratch / "probe.o";
  const bool is_cxx = gen::contains(compiler, "-xc++");
  succeed(compiler +
          Words{"-w", "-fdata-sections", "-ffunction-sections", "-c", source, "-o", object});
  // Our header may refer to its binding's mark, which the probe never reads, so any address will
  // do. MinGW's linker also reports the undefined symbols of code that it drops.
  succeed(Words{is_cxx ? target().cxx : target().cc,
                target().is_windows() ? "-Wl,--noinhibit-exec" : "-w",
                "-Wl,--gc-sections,--defsym=gpushim_lib_" + subject.api.binding() + "_mark=main",
                object} +
          target().program_options(scratch / "probe"));
  const Words lines = lines_of(target().succeed({scratch / "probe"}));
  std::set<std::string> facts(lines.begin(), lines.end());
  for (const std::string& name : symbols({"--extern-only", object})) {
    if (!name.starts_with("_Z") && name.find("gpushim_") == std::string::npos)
      facts.insert("symbol " + name);
  }
  return facts;
}

// A view with macros is probed as C and as C++. Of the others, C11 gets gcc and C99 gets clang, and
// C++ gets both. A thorough run gives each of them both.
std::set<Words> compilers_for(const Subject& subject, const gen::View& view, bool has_macros) {
  const std::string standard = "gnu" + gen::language_name(view.language).substr(1);
  const Words gcc = view.is_cxx() ? subject.cxx_compiler() : compiler("gcc", standard);
  if (!target().is_native()) return {gcc};
  if (has_macros) return {gcc, subject.cxx_compiler()};
  const Words clang = compiler("clang", standard);
  if (view.is_cxx() || is_thorough()) return {gcc, clang};
  return {view.language == gen::Language::c99 ? clang : gcc};
}

}  // namespace

Words probe_differences(const Subject& subject, const Words& compiler) {
  Scratch scratch;
  const std::string source = scratch.write("probe.c", probe_source(subject));
  const auto vendors = facts_seen(subject, source, compiler + subject.vendor_options());
  const auto ours = facts_seen(subject, source, compiler + subject.our_options());
  REQUIRE(vendors.contains("end 0 "));
  Words differences;
  for (const std::string& fact : vendors) {
    const bool wrong_model = fact.starts_with("type ") && !fact.ends_with(" 1 ");
    if (wrong_model || !ours.contains(fact)) differences.push_back("vendor: " + fact);
  }
  for (const std::string& fact : ours) {
    if (!vendors.contains(fact)) differences.push_back("ours: " + fact);
  }
  return differences;
}

void check_probe_in_every_view(const Subject& subject) {
  for (const gen::View& view : subject.views()) {
    Scratch scratch;
    const Words options = subject.options_for(view, scratch);
    if (!target().is_native() && (view.language == gen::Language::c99 || !options.empty()))
      continue;
    for (const Words& command : compilers_for(subject, view, !options.empty())) {
      CAPTURE(view.name, command);
      CHECK(probe_differences(subject, command + options) == Words{});
    }
  }
}

}  // namespace gpushim::test
