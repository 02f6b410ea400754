// The frozen files of the release, and an installation of this build to try them with.
#pragma once

#include <map>

#include "support/process.hpp"

namespace gpushim::test {

// The path of a file under release-0.1.
std::string frozen(const std::string& name);

// The path of a library, or a folder of them, that release-0.1/libraries builds.
std::string stand_in(const std::string& name);

// A row of names/bindings.txt.
struct BindingName {
  std::string name;     // As users spell it: "cuda" or "cuda12".
  std::string binding;  // What that means: "cuda13".
  std::string api;
  std::string major;
  std::string library;
  std::string vendor_header;
};

std::vector<BindingName> binding_names();

void require_pocl();

// Runs a frozen program, which must reach its end with every expectation met.
void check_passes(const std::string& program, const Words& environment = {});

// The same for a program with the tracer, whose calls must be those of traces/NAME.txt.
// `renamed` has the symbols that are now logged under another name.
using Renamed = std::map<std::string, std::string>;
void check_trace(const std::string& program, const std::string& name, const Words& settings = {},
                 const Renamed& renamed = {});

// Runs a build of programs/binding.c or its like, with the binding's library and without it.
void check_finds_library(const std::string& program, const BindingName& binding);

// The calls in a text trace, without the times, threads and addresses that differ in each run.
Words calls_in(const std::string& trace);

bool contains(const std::string& text, const std::string& part);

// The tests see this build only as a user would, so that they do not depend on its sources.
class Installation {
 public:
  Installation();

  [[nodiscard]] std::string prefix() const { return scratch / "prefix"; }
  [[nodiscard]] std::string generator() const { return prefix() + "/bin/gpushim-gen"; }
  [[nodiscard]] Words pkg_config(const Words& arguments) const;

  // Compiles each .cpp file of a generated folder, and gives the objects.
  [[nodiscard]] Words compile_folder(const fs::path& folder, const Words& options) const;

  // Builds a file of programs/, and gives the program's path. The next build replaces it.
  [[nodiscard]] std::string build(const std::string& source, const Words& options) const;

  Scratch scratch;
};

}  // namespace gpushim::test
