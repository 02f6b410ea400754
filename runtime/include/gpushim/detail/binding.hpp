// What a binding's generated source gives the runtime, and asks of it.
#ifndef GPUSHIM_DETAIL_BINDING_HPP
#define GPUSHIM_DETAIL_BINDING_HPP

#include "../loader.h"

// For what the shim's assembly refers to, which link-time optimisation cannot see.
#if defined(__clang__) && !defined(__APPLE__)
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN __attribute__((used))
#elif defined(__GNUC__) && !defined(__APPLE__)
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN __attribute__((used, externally_visible))
#else
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN
#endif

namespace gpushim::detail {

// Strings that each end with NUL, then an empty one. Unlike an array of pointers, a list needs no
// relocation at start-up.
using List = const char*;

// What the library is called on one operating system, and where it may be.
struct Places {
  // Pairs: a version, and the file's name in it. The version "#" is any other, and stands for
  // itself in the name. The names of the version "-" tell none, and are tried last.
  List names;
  const char* stem;       // How all of those start: "libnvrtc.so".
  const char* relatives;  // A pattern for the API's files of any version, or "".
  List siblings;          // The stems of libraries that should come from the same SDK.
  const char* companion;  // Opened first from the library's folder. # is its major, % its minor.
  List root_folders;      // "VARIABLE/pattern": folders under a root that the environment names.
  List folders;           // Patterns for the well-known ones.
};

// The code for libraries with majors, siblings or a companion. Other programs do without it.
struct Family;
GPUSHIM_DETAIL_HIDDEN extern const Family family;

struct Description {
  const char* api;
  const char* binding;
  const char* before_version;  // Around a version in messages: "a CUDA ", " driver".
  const char* after_version;
  const char* advice;  // What to do when there is no library.
  List variables;      // Each may name the one file or folder to use.
  Places places;
  const Family* family;

  List versions;     // Those that a name may tell, our own first: "12", "13", "11.2".
  int newest_major;  // That the binding knows of. 0 where one library serves all majors.
  List served;       // Pairs: a version, and the binding that is made for it.
  List refused;      // Pairs: an accepted version, and a symbol whose ABI differs in it.

  List labels;             // Pairs: a function, and the symbol that its asm label gives it.
  List basic_symbols;      // A library without one of these is not this API's.
  List substitutes;        // Pairs: a symbol, and one that does the same where it is missing.
  const char* minor_stem;  // "_13_": a symbol that ends in this and a minor may use an older one's.

  const char* version_symbol;
  // Calls that function. False if the answer shows the library to be a stub.
  bool (*ask_version)(void* function, gpushim_version_number& version);
};

struct Setting;
struct Outcome;
struct Failure;
struct Caller;
struct Handler;
struct Layers;

// Gives the symbol's address and stores it in the slot, or records why not and gives null.
// A note follows the symbol's NUL: "!12.8" if no older version has it, "~12.8" if that is only the
// oldest known, "+" for an extension, or "-" for one that a platform lacks.
// The program's failure handler may throw through it.
GPUSHIM_DETAIL_HIDDEN void* bind(gpushim_library& library, void* slot, const char* symbol);

// After bind() has failed, for a function with no failure value: prints the reason and aborts.
[[noreturn]] GPUSHIM_DETAIL_HIDDEN void give_up(gpushim_library& library) noexcept;

// The same for a function that returns nothing, where the program's handler may let it go on.
GPUSHIM_DETAIL_HIDDEN void give_up_unless_handled(gpushim_library& library) noexcept;

// The same without the record, for functions that describe an earlier failure.
GPUSHIM_DETAIL_HIDDEN void* bind_quietly(gpushim_library& library, void* slot,
                                         const char* symbol) noexcept;

// For `gpushim info`: how the library was found, and in pairs each rejected candidate and why.
GPUSHIM_DETAIL_HIDDEN const char* how_found(gpushim_library& library) noexcept;
GPUSHIM_DETAIL_HIDDEN List rejected(gpushim_library& library) noexcept;

GPUSHIM_DETAIL_HIDDEN void record_failure(gpushim_library& library, const char* symbol);

}  // namespace gpushim::detail

// Constant-initialised, so it serves static constructors and destructors.
struct gpushim_library {
  const gpushim::detail::Description* description;
  const gpushim::detail::Setting* settings;
  const gpushim::detail::Outcome* outcome;
  const gpushim::detail::Failure* failures;
  const gpushim::detail::Failure* latest_failure;
  const gpushim::detail::Caller* callers;
  const gpushim::detail::Handler* handler;
  const gpushim::detail::Layers* layers;
};

#endif
