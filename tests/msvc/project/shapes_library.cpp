// The library behind shapes.h.
#include <cstdarg>

#ifdef _MSC_VER
#pragma warning(disable : 4190 4200 4201 4309)
#pragma comment(linker, "/EXPORT:square /EXPORT:pick /EXPORT:total")
#endif
#include "shapes.h"

extent square(int side) { return extent(side); }

int (*pick(mask which))(int) {
  return which == mask_all ? +[](int value) { return 2 * value; } : nullptr;
}

int total(int count, ...) {
  va_list rest;
  va_start(rest, count);
  double sum = 0;
  while (count-- > 0) sum += va_arg(rest, double);
  va_end(rest);
  return static_cast<int>(sum);
}
