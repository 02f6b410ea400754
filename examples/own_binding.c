/* Compresses a text if zlib is installed. CMakeLists.txt makes the binding from zlib.h. */
#include <gpushim/zlib.h>

#include <stdio.h>

int main(void) {
  const Bytef text[] = "again and again and again and again and again";
  Bytef packed[sizeof text];
  Bytef unpacked[sizeof text];
  uLongf packed_size = sizeof packed;
  uLongf size = sizeof unpacked;
  if (compress(packed, &packed_size, text, sizeof text) != Z_OK) {
    printf("Stored as it is. %s\n", gpushim_error(gpushim_lib_zlib()));
    return 0;
  }
  if (uncompress(unpacked, &size, packed, packed_size) != Z_OK) return 1;
  printf("%lu bytes from %lu: %s\n", size, packed_size, (const char*)unpacked);
  return 0;
}
