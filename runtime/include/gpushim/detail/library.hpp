// A binding's state, and what its generated sources ask of the runtime.
#ifndef GPUSHIM_DETAIL_LIBRARY_HPP
#define GPUSHIM_DETAIL_LIBRARY_HPP

#include "description.hpp"

// For what the assembly refers to, which link-time optimisation cannot see.
#if defined(__clang__) && !defined(__APPLE__)
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN __attribute__((used))
#elif defined(__GNUC__) && !defined(__APPLE__)
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN __attribute__((used, externally_visible))
#else
#define GPUSHIM_DETAIL_FOR_SHIM GPUSHIM_DETAIL_HIDDEN
#endif

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// Which libraries have a function. It chooses the message for a library that does not.
enum class Availability : unsigned char {
  unknown,
  first_in,             // No version older than since() has it.
  known_in,             // since() has it, and some older version may too.
  extension,            // Each platform gives it out by itself.
  not_on_platform,      // It was called through the table of a platform that lacks it.
  newer_than_platform,  // It was called on an object whose platform is older than since().
};

struct SymbolFacts {
  Availability availability = Availability::unknown;
  // It turns an error code into text, so its own failure must not replace that error's reason.
  bool describes_errors = false;
  unsigned short since_major = 0;
  unsigned short since_minor = 0;

  [[nodiscard]] constexpr gpushim_version_number since() const {
    return {since_major, since_minor};
  }
  [[nodiscard]] constexpr SymbolFacts error_string() const {
    return {availability, true, since_major, since_minor};
  }
};

// The name lasts as long as the binding does.
struct Symbol {
  const char* name;
  SymbolFacts facts;
};

// Loads the library if need be, stores the symbol's address in the slot and returns it. Otherwise
// records the failure and returns null. The program's failure handler may throw through it.
void* bind_symbol(gpushim_library& library, void* slot, const Symbol& symbol);

// The symbol that the library exports for this function: its asm label, or else its name.
const char* exported_name(const Description& description, const char* function) noexcept;

// Records that a call cannot be made, and tells the failure handler. Returns whether there is one.
bool report_failure(gpushim_library& library, const Symbol& symbol);

// For a failed call that has no failure value: prints the reason and aborts.
[[noreturn]] void give_up(gpushim_library& library) noexcept;

// The same for a function that returns nothing, which may go on if a handler has heard of it.
void give_up_unless_handled(gpushim_library& library) noexcept;

// Makes a failed search final. A library that came later would have missed a call that it needs.
void stop_searching(gpushim_library& library) noexcept;

// A file that the search passed over.
struct Rejection {
  const char* candidate;
  const char* reason;
};

// For `gpushim info`.
const char* how_found(gpushim_library& library) noexcept;
Span<Rejection> rejections(gpushim_library& library) noexcept;

// Visits each distinct file that any step of the search could find and whose headers pass its
// checks, in the order of the search. It loads none, and ignores a path that is forced.
void for_each_copy(gpushim_library& library, void (*visit)(const char* path, void* context),
                   void* context);

struct Setting;
struct Outcome;
struct Failure;
struct ThreadTable;
struct Handler;
struct OverrideChain;
struct KeptOutcome;
struct KeptExplanation;
struct Platform;

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

// Users' own classes point to this struct, so it cannot be hidden as its members' types are.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wattributes"
#endif

// It is initialised at compile time, so static constructors and destructors can use it. Each list
// has its newest record first. Folders of format 1 give the first eight members, by position.
struct gpushim_library {
  const gpushim::detail::Description* description;
  const gpushim::detail::Setting* settings = nullptr;
  const gpushim::detail::Outcome* outcome = nullptr;
  const gpushim::detail::Failure* failures = nullptr;
  const gpushim::detail::Failure* latest_failure = nullptr;
  const gpushim::detail::ThreadTable* threads = nullptr;
  const gpushim::detail::Handler* handler = nullptr;
  const gpushim::detail::OverrideChain* overrides = nullptr;

  const gpushim::detail::Setting* source = nullptr;  // The latest path, handle or resolver.
  // Every distinct one so far. A program that retries for ever then needs no more memory.
  const gpushim::detail::Handler* handlers = nullptr;
  const gpushim::detail::KeptOutcome* outcomes = nullptr;
  const gpushim::detail::KeptExplanation* explanations = nullptr;
  const gpushim::detail::Platform* platforms = nullptr;
  const gpushim::detail::Outcome* final_outcome = nullptr;  // Set by stop_searching.
};

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif

#endif
