// The functions that folders of format 1 call, on top of today's.
#include <gpushim/detail/binding.hpp>

#include "../support/version.hpp"
#include "first_call.hpp"

namespace gpushim::detail {
namespace {

SymbolFacts dated(Availability availability, const char* version_text) {
  const gpushim_version_number version = parse_version(version_text);
  return {availability, false, static_cast<unsigned short>(version.major),
          static_cast<unsigned short>(version.minor)};
}

Symbol from_format1(const char* name) {
  const char* note = next_packed(name);
  switch (*note) {
    case '!':
      return {name, dated(Availability::first_in, note + 1)};
    case '~':
      return {name, dated(Availability::known_in, note + 1)};
    case '+':
      return {name, {Availability::extension}};
    case '-':
      return {name, {Availability::not_on_platform}};
    default:
      return {name, {}};
  }
}

}  // namespace

const char family = 0;

void* bind(gpushim_library& library, void* slot, const char* symbol) {
  return bind_symbol(library, slot, from_format1(symbol));
}

void* bind_quietly(gpushim_library& library, void* slot, const char* symbol) noexcept {
  return try_bind(library, slot, symbol);
}

void record_failure(gpushim_library& library, const char* symbol) {
  report_failure(library, from_format1(symbol));
}

}  // namespace gpushim::detail
