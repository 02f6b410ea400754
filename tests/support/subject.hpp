// A binding under test, beside the vendor's headers that it was made from.
#pragma once

#include "model/api.hpp"
#include "spec_reader/spec.hpp"
#include "support/process.hpp"

namespace gpushim::test {

// A row of scripts/bindings.txt.
struct Pin {
  std::string binding;
  std::string api;
  std::string sdk;
  Words earlier;
};

std::vector<Pin> pins();

// The pinned bindings. For a cross target it has only a choice of them, unless the run is thorough.
Words bindings();

// Those of bindings() that GPUSHIM_TEST_BINDINGS names, as in "cuda13 hip7". All, if it is unset.
Words chosen_bindings();

Pin pin_of(const std::string& binding);
std::string spec_path(const std::string& api);

struct Subject {
  // A committed binding. Skips unless the very SDK that it was made from is there.
  explicit Subject(const std::string& binding);
  Subject(const fs::path& spec_file, fs::path generated, const fs::path& sdk_folder);

  // A committed binding, for a test that a stand-in for the SDK serves as well.
  static Subject with_any_minor(const std::string& binding);

  // Options that make the vendor's file names give the vendor's headers, or ours.
  [[nodiscard]] Words vendor_options() const;
  [[nodiscard]] Words our_options() const;

  // The file name under which the binding looks for its library on Linux.
  [[nodiscard]] std::string soname() const;

  // An #include for each of the vendor's file names.
  [[nodiscard]] std::string includes() const;

  // g++ with the oldest C++ standard that accepts all of those headers. AMD's hip_ext.h needs
  // C++20.
  [[nodiscard]] Words cxx_compiler() const;

  // The spec's views, then some seeded mixtures of them that the scanner has never seen.
  [[nodiscard]] std::vector<gen::View> views() const;

  // The compiler options of a view. If the view imitates a platform, this also writes the spec's
  // stand-in headers into the scratch folder.
  [[nodiscard]] Words options_for(const gen::View& view, Scratch& scratch) const;

  gen::Spec spec;
  gen::Api api;
  fs::path folder;
  fs::path vendor_folder;
};

// Runs gpushim-gen.
Result generator(const Words& arguments);

}  // namespace gpushim::test
