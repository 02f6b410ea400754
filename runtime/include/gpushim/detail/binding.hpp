// What the sources in a folder of format 1 use of the runtime. Users have committed such folders,
// so this must keep compiling. Newly generated sources do not include it.
#ifndef GPUSHIM_DETAIL_BINDING_HPP
#define GPUSHIM_DETAIL_BINDING_HPP

#include "library.hpp"

GPUSHIM_DETAIL_BEGIN_HIDDEN

namespace gpushim::detail {

// Its address fills Description::unused.
extern const char family;

// In each of these, a note follows the symbol's NUL: "!12.8", "~12.8", "+", "-" or nothing.
void* bind(gpushim_library& library, void* slot, const char* symbol);
void* bind_quietly(gpushim_library& library, void* slot, const char* symbol) noexcept;
void record_failure(gpushim_library& library, const char* symbol);

}  // namespace gpushim::detail

GPUSHIM_DETAIL_END_HIDDEN

#endif
