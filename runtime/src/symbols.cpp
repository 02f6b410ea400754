#include "symbols.hpp"

#include "os.hpp"

namespace gpushim::detail {

bool is_refused(const Description& description, const Outcome& outcome, const char* symbol) {
  if (outcome.other_major == nullptr) return false;
  for (List pair = description.refused; *pair != '\0'; pair = next(next(pair))) {
    if (equal(pair, outcome.other_major) && equal(next(pair), symbol)) return true;
  }
  return false;
}

void* find_function(const Description& description, const Outcome& outcome, const char* symbol) {
  return is_refused(description, outcome, symbol) ? nullptr
                                                  : find_unguarded(description, outcome, symbol);
}

void* find_unguarded(const Description& description, const Outcome& outcome, const char* symbol) {
  const Setting* resolver = outcome.resolver;
  void* address = resolver != nullptr ? resolver->resolver(symbol, resolver->pointer)
                                      : os::find_symbol(outcome.handle, symbol);
  if (address != nullptr) return address;
  if (const char* substitute = paired_with(description.substitutes, symbol))
    return find_function(description, outcome, substitute);
  for (const char* rest = symbol; *description.minor_stem != '\0' && *rest != '\0'; ++rest) {
    const char* digits = after(rest, description.minor_stem);
    const int minor = digits != nullptr ? parse_version(digits).major : 0;
    if (minor == 0 || minor > 99) continue;
    Arena arena;
    return find_function(
        description, outcome,
        arena.format("%.*s%d", static_cast<int>(digits - symbol), symbol, minor - 1));
  }
  return nullptr;
}

}  // namespace gpushim::detail
