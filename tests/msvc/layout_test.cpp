// The ABI probe's sizes, alignments, offsets and values, as cl.exe sees them.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/probe.hpp"
#include "msvc/msvc.hpp"
#include "support/target.hpp"

namespace gpushim::test {
namespace {

// MSVC cannot compare types in C, and the vendors' macros expand to other words for it.
std::string layout_probe(const Subject& subject) {
  std::string text = "#define __alignof__ __alignof\n";
  for (const std::string& line : lines_of(probe_source(subject))) {
    if (!line.starts_with("{\"type ") && !line.starts_with("{\"expansion ") &&
        !line.starts_with("  show(\"constant "))
      text += line + "\n";
  }
  return text;
}

// The probe takes each function's address, so it links only if the shim has every one.
Words layout_seen(const Subject& subject, const Words& options, const fs::path& archives) {
  Scratch scratch;
  const std::string shim = archives / ("gpushim_" + subject.api.binding());
  const Result result =
      cl(options + Words{"/std:c11", scratch.write("probe.c", layout_probe(subject)), shim + ".lib",
                         shim + "_cxx.lib", archives / "gpushim_runtime.lib"},
         scratch.path());
  INFO(result.out.substr(0, 4000));
  REQUIRE(result.status == 0);
  return lines_of(target().succeed({scratch / "probe"}));
}

}  // namespace

TEST_CASE("with MSVC, our headers have the vendor's layouts, and the vendor's link with the shim",
          "[.][windows]") {
  const fs::path archives = built_with_msvc() / "lib";
  const Subject subject(GENERATE(from_range(chosen_bindings())));
  CAPTURE(subject.api.binding());
  // The vendor's folder may also hold a C library for Linux, which must come last.
  Words vendor_options = subject.vendor_options();
  vendor_options.erase(vendor_options.begin(), vendor_options.begin() + 2);
  Scratch folder;
  for (const fs::path& entry : fs::directory_iterator(subject.vendor_folder)) {
    if (!fs::exists(subject.vendor_folder / "stdio.h") || fs::is_directory(entry))
      fs::create_symlink(entry, folder / entry.filename());
  }
  const Words vendors = layout_seen(subject, vendor_options + Words{"-I", folder.path()}, archives);
  const Words ours = layout_seen(subject, subject.our_options(), archives);
  REQUIRE(gen::contains(vendors, "end 0 "));
  Words differences;
  for (const std::string& fact : ours) {
    if (!gen::contains(vendors, fact)) differences.push_back(fact);
  }
  CHECK(differences == Words{});
}

}  // namespace gpushim::test
