/* One call through the C shim of the binding NAME, declared by HEADER. It prints the library in
   use, or else the reason. LOADER_HEADER goes with a HEADER that has the vendor's name.
 */
#include "expect.h"
#include "one_call.h"

#include STRING(HEADER)
#ifdef LOADER_HEADER
#include STRING(LOADER_HEADER)
#endif

int main(void) {
  gpushim_library* library = JOIN(gpushim_lib_, NAME)();
  const int code = CALL;
  EXPECT(SHIM == MAJOR);
  EXPECT(code == (gpushim_load(library) ? 0 : NO_LIBRARY_CODE));
  puts(gpushim_load(library) ? gpushim_path(library) : gpushim_error(library));
  return 0;
}
