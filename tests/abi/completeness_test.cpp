// Checks that a binding has lost nothing. The probe asks only about what our scanner found, so
// these tests take their lists of names from gcc and from nm.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/omitted.hpp"
#include "emit/binding.hpp"
#include "support/config.hpp"
#include "support/inventory.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

// The first by name, so that the answer does not depend on the file system. Empty if there is none.
fs::path file_ending_with(const std::string& ending, const fs::path& folder) {
  std::set<fs::path> files;
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.path().string().ends_with(ending)) files.insert(entry);
  }
  return files.empty() ? fs::path() : *files.begin();
}

// A file with the library's exports: the SDK's own library, else the stub in the newest SDK that
// has one, as for CUDA's driver, else the machine's library, as for OpenCL's ICD loader.
fs::path real_library(const Subject& subject) {
  const Pin pin = pin_of(subject.api.binding());
  const std::string& sdk_name = pin.sdk;
  const std::string soname = subject.soname();
  const std::string stub = "stubs/" + soname.substr(0, soname.find(".so")) + ".so";
  fs::path file = file_ending_with("/" + soname, sdk(sdk_name));
  if (!fs::exists(file)) file = file_ending_with("/" + stub, sdk(sdk_name));
  if (file.empty() && !pin.earlier.empty())
    file = file_ending_with("/" + stub, sdk(pin.earlier.back()));
  if (file.empty()) file = lines_of(succeed({"gcc", "-print-file-name=" + soname})).at(0);
  if (!fs::exists(file)) {
    FAIL("neither the SDK " << sdk_name << " nor this machine has " << soname << " or " << stub
                            << ". Add a package that has one to that SDK in scripts/sdks.txt.");
  }
  return file;
}

// Of a large library, scripts/fetch-sdks keeps only the list.
Names exports_of(const Subject& subject) {
  const fs::path list =
      file_ending_with("/" + subject.soname() + ".exports", sdk(pin_of(subject.api.binding()).sdk));
  if (list.empty()) return symbols({"--dynamic", "--defined-only", real_library(subject)});
  Names names;
  for (const std::string& line : lines_of(read(list))) names.insert(line.substr(0, line.find('@')));
  return names;
}

// With no #if applied, so that a switch for which the spec has no view hides nothing.
Names names_in_every_branch(const Subject& subject) {
  std::set<fs::path> files;
  for (const gen::Declaration& declaration : subject.api.declarations)
    files.insert(subject.vendor_folder / declaration.file);
  Names names;
  for (const fs::path& file : files) {
    if (!fs::exists(file)) continue;
    names.merge(gen::identifiers_in(run({"gcc", "-fpreprocessed", "-E", "-P", file}).out));
  }
  // A macro gives the name to a later revision, and the library keeps the first for old programs.
  for (const gen::Declaration& declaration : subject.api.declarations) {
    if (declaration.kind == gen::Declaration::Kind::macro) names.erase(declaration.name);
  }
  return names;
}

}  // namespace

TEST_CASE("every name in the vendor's header is in ours, or is listed as left out") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject(binding);
  const Names used = names_in_used_headers(subject);
  for (const gen::View& view : subject.views()) {
    if (view.language != gen::Language::c11) continue;
    CAPTURE(binding, view.name);
    Scratch scratch;
    const std::string source = scratch.write("all.c", subject.includes());
    const Words options = subject.options_for(view, scratch);
    Names ours = inventory(source, options + subject.our_options());
    for (const gen::Omission& omission : subject.api.omissions) {
      REQUIRE_FALSE(omission.reason.empty());
      if (omission.supplement.empty()) ours.insert(omission.name);
    }
    ours.merge(names_in_omitted_headers(subject));
    ours.insert(used.begin(), used.end());
    ours.insert(subject.spec.define.begin(), subject.spec.define.end());
    // The one field of the structs that CUPTI's spec leaves out.
    if (subject.api.name == "cupti") ours.insert("dummy");
    const Names vendors = inventory(source, options + subject.vendor_options());
    REQUIRE(vendors.contains(subject.spec.failure.success));
    Words lost;
    std::ranges::set_difference(vendors, ours, std::back_inserter(lost));
    CHECK(lost == Words{});
  }
}

TEST_CASE("every function that the library exports and the vendor declares has a shim") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  CAPTURE(binding);
  const Subject subject(binding);
  Names mentioned = names_in_every_branch(subject);
  for (const gen::View& view : subject.spec.views) {
    Scratch scratch;
    if (view.platform) continue;
    mentioned.merge(gen::identifiers_in(succeed(
        compiler("gcc", "gnu++17") + subject.vendor_options() + subject.options_for(view, scratch) +
        Words{"-E", "-P", scratch.write("all.cpp", subject.includes())})));
  }
  // Under such a name, a program gets the vendor's inline function, and never the library's.
  const gen::Binding ours(subject.api, subject.spec);
  for (const gen::Omission& omission : subject.api.omissions) {
    if (omission.kind == gen::Omission::Kind::inline_function && !ours.declares(omission.name))
      mentioned.erase(omission.name);
  }
  Words wanted;
  std::ranges::set_intersection(exports_of(subject), mentioned, std::back_inserter(wanted));
  // An almost empty list would mean that this test has read the wrong library or header.
  REQUIRE(wanted.size() > std::min<std::size_t>(10, ours.symbols().size() / 2));
  Words lost;
  std::ranges::set_difference(
      wanted, symbols({"--defined-only", config::archives / ("libgpushim_" + binding + ".a")}),
      std::back_inserter(lost));
  CHECK(lost == Words{});
}

}  // namespace gpushim::test
