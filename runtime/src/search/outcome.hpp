// The result of one search.
#pragma once

#include <gpushim/detail/library.hpp>

#include "settings.hpp"

namespace gpushim::detail {

// An open library, or the program's resolver: where symbols come from.
struct SymbolSource {
  void* handle = nullptr;  // Never closed: drivers leave threads running in their code.
  const Setting* resolver = nullptr;
  // The library's version, if the binding accepts it but was made for another.
  const char* other_major = nullptr;
};

struct Explanation;

struct Outcome {
  const Outcome* earlier = nullptr;
  const Setting* settings = nullptr;  // Those that the search ran with.
  // With no library, the cause is that of the first candidate that was there at all.
  gpushim_cause cause = GPUSHIM_NOT_INSTALLED;
  Span<Rejection> rejections;

  SymbolSource source;
  const char* path = "";
  const char* how = "";  // The step of the search that found it.
  gpushim_version_number version{};

  // For a failed search. It is made when it is first asked for, since that reads every folder.
  mutable const Explanation* explanation = nullptr;

  [[nodiscard]] bool loaded() const { return cause == GPUSHIM_OK; }
};

}  // namespace gpushim::detail
