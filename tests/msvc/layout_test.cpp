// The ABI probe's sizes, alignments, offsets and values, as cl.exe sees them.
#include <array>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/probe.hpp"
#include "msvc/msvc.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"

namespace gpushim::test {
namespace {

// The lines that need __typeof__, and the macros, which the vendors spell in other words for MSVC.
constexpr std::array left_out{"{\"type ", "{\"expansion ", "show(\"constant ", "show(\"default ",
                              "  (void)"};

std::string layout_probe(const Subject& subject) {
  std::string text = "#define __alignof__ __alignof\n";
  for (const std::string& line : lines_of(probe_source(subject))) {
    // This header puts the calling convention where MSVC refuses it. On x64 it means nothing.
    if (line == "#include <cudaEGLTypedefs.h>") text += "#undef CUDAAPI\n#define CUDAAPI\n";
    const auto has = [&](const char* words) { return line.find(words) != std::string::npos; };
    if (std::ranges::none_of(left_out, has)) text += line + "\n";
  }
  return text;
}

// The probe takes each function's address, so it links only if the shim has every one.
Words layout_seen(const Subject& subject, Words options, const fs::path& archives) {
  std::ranges::replace(options, std::string("-idirafter"), std::string("-I"));
  // Under MSVC, AMD's vector types are templates even in C.
  const bool is_cxx = subject.api.name == "hip";
  Scratch scratch;
  const std::string source = scratch.write(is_cxx ? "probe.cpp" : "probe.c", layout_probe(subject));
  const std::string shim = archives / ("gpushim_" + subject.api.binding());
  const Result result =
      cl(options + Words{is_cxx ? "/std:c++20" : "/std:c11", source, shim + ".lib",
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
  if (gen::contains(Words{"cudnn", "hipblas", "hipfft", "level_zero"}, subject.api.name))
    skip("the probe cannot compile this vendor's header with MSVC");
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
  // AMD's header aligns these less for MSVC than for its own compiler, whose kernels read them.
  const Words as_in_kernels{"alignment char2 2 ",       "alignment char4 4 ",
                            "alignment longlong4 32 ",  "alignment short2 4 ",
                            "alignment uchar2 2 ",      "alignment uchar4 4 ",
                            "alignment ulonglong4 32 ", "alignment ushort2 4 "};
  CHECK(differences == (subject.api.name == "hip" ? as_in_kernels : Words{}));
}

}  // namespace gpushim::test
