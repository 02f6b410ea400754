// The result of one search.
#pragma once

#include <gpushim/detail/library.hpp>

#include "../os/os.hpp"
#include "settings.hpp"

namespace gpushim::detail {

// An open library, or the program's resolver: where symbols come from.
struct SymbolSource {
  os::Exports exports;  // Never closed: drivers leave threads running in their code.
  const Setting* resolver = nullptr;
  // The library's version, if the binding accepts it but was made for another.
  const char* other_major = nullptr;
};

struct Explanation;

struct Outcome {
  Settings settings;  // Those that the search ran with.
  // With no library, the cause is that of the first candidate that was there at all.
  gpushim_cause cause = GPUSHIM_NOT_INSTALLED;
  Span<Rejection> rejections;

  SymbolSource source;
  const char* path = "";
  const char* how = "";  // The step of the search that found it.
  gpushim_version_number version{};

  // For a failed search. It is made when it is first asked for, since that reads every folder.
  mutable const Explanation* explanation = nullptr;
  // In its place, for a failure that leaves no search to describe.
  const Explanation* fixed_explanation = nullptr;

  [[nodiscard]] bool loaded() const { return cause == GPUSHIM_OK; }

  // Such a failure may be over by the next call, which therefore searches again.
  [[nodiscard]] bool is_for_want_of_resources() const {
    return cause == GPUSHIM_OUT_OF_MEMORY || cause == GPUSHIM_OUT_OF_DESCRIPTORS;
  }
};

}  // namespace gpushim::detail
