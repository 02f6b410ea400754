// Compiles a binding in memory, so that one that does not compile is never written.
#pragma once

#include "base/files.hpp"
#include "spec_reader/spec.hpp"

namespace gpushim::gen {

struct CompileCheck {
  std::filesystem::path runtime_headers;
  std::filesystem::path library_headers;  // Holds the foreign headers of an SDK. May be empty.

  // Each throws if the files have an error. If a header from outside the binding is absent, it can
  // only print a note.

  // The C headers in each view that a user can choose, and the sources.
  void everything(const Files& files, const Spec& spec) const;

  // The C headers alone, as the sources see them. That finds what depends on the library's
  // declarations, in a fraction of the time.
  void headers(const Files& files, const Spec& spec) const;
};

}  // namespace gpushim::gen
