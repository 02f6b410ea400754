/* It has no header of ours, as with the vendor's SDK, so only the link can tell the majors apart.
 */
#include <stddef.h>

void amd_comgr_get_version(size_t* major, size_t* minor);

size_t USER(void) {
  size_t major = 0;
  size_t minor = 0;
  amd_comgr_get_version(&major, &minor);
  return major;
}
