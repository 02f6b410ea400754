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
  if (is_refused(description, outcome, symbol)) return nullptr;
  const Setting* resolver = outcome.resolver;
  void* address = resolver != nullptr ? resolver->resolver(symbol, resolver->pointer)
                                      : os::find_symbol(outcome.handle, symbol);
  if (address != nullptr) return address;
  if (const char* substitute = paired_with(description.substitutes, symbol))
    return find_function(description, outcome, substitute);
  const char* stem =
      *description.minor_stem != '\0' ? std::strstr(symbol, description.minor_stem) : nullptr;
  if (stem == nullptr) return nullptr;
  const char* digits = stem + std::strlen(description.minor_stem);
  const int minor = parse_version(digits).major;
  if (minor == 0 || minor > 99) return nullptr;
  Text older;
  older.add(symbol, static_cast<std::size_t>(digits - symbol));
  older.add_number(static_cast<unsigned long>(minor - 1));
  return find_function(description, outcome, older.c_str());
}

}  // namespace gpushim::detail
