// What a binding's generated source gives the runtime, and asks of it.
#ifndef GPUSHIM_DETAIL_BINDING_HPP
#define GPUSHIM_DETAIL_BINDING_HPP

#include "../loader.h"

namespace gpushim::detail {

// Strings that each end with NUL, then an empty one. Unlike an array of pointers, a list needs no
// relocation at start-up.
using List = const char*;

struct Description {
  const char* api;
  const char* advice;  // What to do when there is no library.
  List variables;      // Each may name the one file or folder to use.
  List names;
  List root_folders;   // "VARIABLE/pattern": folders under a root that the environment names.
  List basic_symbols;  // A library without one of these is not this API's.
  List substitutes;    // Pairs: a symbol, and one that does the same where it is missing.
  const char*
      minor_stem;  // "_13_": a symbol that ends in this and a minor may use an older minor's.
};

struct Setting;
struct Outcome;
struct Failure;
struct Caller;

// Gives the symbol's address and stores it in the slot, or records why not and gives null.
GPUSHIM_DETAIL_HIDDEN void* bind(gpushim_library& library, void* slot, const char* symbol) noexcept;

// The same without the record, for functions that describe an earlier failure.
GPUSHIM_DETAIL_HIDDEN void* bind_quietly(gpushim_library& library, void* slot,
                                         const char* symbol) noexcept;

GPUSHIM_DETAIL_HIDDEN void record_missing_extension(gpushim_library& library,
                                                    const char* symbol) noexcept;

}  // namespace gpushim::detail

// Constant-initialised, so it serves static constructors and destructors.
struct gpushim_library {
  const gpushim::detail::Description* description;
  const gpushim::detail::Setting* settings;
  const gpushim::detail::Outcome* outcome;
  const gpushim::detail::Failure* failures;
  const gpushim::detail::Failure* latest_failure;
  const gpushim::detail::Caller* callers;
};

#endif
