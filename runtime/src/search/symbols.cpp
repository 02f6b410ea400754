#include "symbols.hpp"

#include "../os/os.hpp"
#include "../support/version.hpp"

namespace gpushim::detail {
namespace {

// "f_13_1" for "f_13_2". Null for "f_13_0", and for a symbol that does not end in a minor.
const char* in_previous_minor(Arena& arena, const Description& description, const char* symbol) {
  const char* marker =
      *description.before_minor != '\0' ? std::strstr(symbol, description.before_minor) : nullptr;
  if (marker == nullptr) return nullptr;
  const char* digits = marker + std::strlen(description.before_minor);
  const int minor = parse_version(digits).major;
  constexpr int highest_minor = 99;
  if (minor == 0 || minor > highest_minor) return nullptr;
  return arena.format("%.*s%d", static_cast<int>(digits - symbol), symbol, minor - 1);
}

}  // namespace

const char* exported_name(const Description& description, const char* function) noexcept {
  for (const Label label : description.labels) {
    if (equal(label.function, function)) return label.symbol;
  }
  return function;
}

bool is_refused(const Description& description, const SymbolSource& source, const char* symbol) {
  if (source.other_major == nullptr) return false;
  for (const RefusedSymbol refused : description.refused) {
    if (equal(refused.version, source.other_major) && equal(refused.symbol, symbol)) return true;
  }
  return false;
}

GPUSHIM_DETAIL_CALLS_OUT void* find_export(const Description& description,
                                           const SymbolSource& source, const char* symbol) {
  const Setting* program = source.resolver;
  void* address = program != nullptr ? program->resolver(symbol, program->context)
                                     : os::find_symbol(source.exports, symbol);
  if (address != nullptr) return address;
  for (const Substitute substitute : description.substitutes) {
    if (equal(substitute.symbol, symbol))
      return find_function(description, source, substitute.replacement);
  }
  Arena arena;
  const char* older = in_previous_minor(arena, description, symbol);
  return older != nullptr ? find_function(description, source, older) : nullptr;
}

void* find_function(const Description& description, const SymbolSource& source,
                    const char* symbol) {
  if (is_refused(description, source, symbol)) return nullptr;
  return find_export(description, source, symbol);
}

}  // namespace gpushim::detail
