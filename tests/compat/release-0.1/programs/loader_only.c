/* The same as binding.c with the loader's header alone, which needs no shim. */
#include "expect.h"

#include STRING(HEADER)

int main(void) {
  gpushim_library* library = JOIN(gpushim_lib_, NAME)();
  puts(gpushim_load(library) ? gpushim_path(library) : gpushim_error(library));
  return 0;
}
