// The probe asks only about what our scanner found. These lists come from gcc and from nm.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "emit/binding.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

using Names = std::set<std::string>;

// The macros, the functions, and from the debugging information the types, fields and enumerators.
Names inventory(const std::string& source, const Words& options) {
  const Scratch scratch;
  const Words gcc = compiler("gcc", "gnu11") + options + Words{source};
  Names names;
  for (const std::string& line : lines_of(succeed(gcc + Words{"-E", "-dM"}))) {
    const std::size_t start = std::string_view("#define ").size();
    names.insert(line.substr(start, line.find_first_of(" (", start) - start));
  }
  succeed(gcc + Words{"-c", "-g", "-fno-eliminate-unused-debug-types", "-aux-info",
                      scratch / "functions", "-o", scratch / "all.o"});
  for (const std::string& line : lines_of(read(scratch / "functions"))) {
    const std::size_t end = line.find(" (");
    const std::size_t start = line.find_last_of(" *", end - 1) + 1;
    if (end != std::string::npos) names.insert(line.substr(start, end - start));
  }
  for (const std::string& line :
       lines_of(succeed({"readelf", "--debug-dump=info", scratch / "all.o"}))) {
    if (line.find("DW_AT_name") != std::string::npos)
      names.insert(line.substr(line.rfind(": ") + 2));
  }
  return names;
}

// The toolkit's stub has the driver's exports, and needs no GPU.
fs::path real_library(const Subject& subject) {
  const Pin pin = pin_of(subject.api.binding());
  if (pin.api == "cuda") return sdk(pin.sdk) / "targets/x86_64-linux/lib/stubs/libcuda.so";
  if (pin.api == "opencl") {
    fs::path loader = words_of(succeed({"gcc", "-print-file-name=libOpenCL.so.1"})).at(0);
    if (!fs::exists(loader)) missing("no OpenCL ICD loader is installed");
    return loader;
  }
  return libraries_of(pin.sdk) /
         gen::Binding(subject.api, subject.spec).with_version(subject.spec.library.name);
}

}  // namespace

TEST_CASE("every name in the vendor's header is in ours, or is listed as left out") {
  const std::string binding = GENERATE(from_range(bindings()));
  const Subject subject(binding);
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
    ours.insert(subject.spec.define.begin(), subject.spec.define.end());
    const Names vendors = inventory(source, options + subject.vendor_options());
    REQUIRE(vendors.contains(subject.spec.failure.success));
    Words lost;
    std::ranges::set_difference(vendors, ours, std::back_inserter(lost));
    CHECK(lost == Words{});
  }
}

TEST_CASE("every function that the library exports and the vendor declares has a shim") {
  const std::string binding = GENERATE(from_range(bindings()));
  CAPTURE(binding);
  const Subject subject(binding);
  Names mentioned;
  for (const gen::View& view : subject.spec.views) {
    Scratch scratch;
    if (view.platform) continue;
    mentioned.merge(gen::identifiers_in(succeed(
        compiler("gcc", "gnu++17") + subject.vendor_options() + subject.options_for(view, scratch) +
        Words{"-E", "-P", scratch.write("all.cpp", subject.includes())})));
  }
  Words wanted;
  std::ranges::set_intersection(symbols({"--dynamic", "--defined-only", real_library(subject)}),
                                mentioned, std::back_inserter(wanted));
  REQUIRE(wanted.size() > 10);
  Words lost;
  std::ranges::set_difference(
      wanted, symbols({"--defined-only", config::archives / ("libgpushim_" + binding + ".a")}),
      std::back_inserter(lost));
  CHECK(lost == Words{});
}

}  // namespace gpushim::test
