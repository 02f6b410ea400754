/* with_zlib FILE: writes a gzip file through a variadic function, and reads it back. */
#include <gpushim/zlib.h>

#include <stdio.h>

int main(int argc, char** argv) {
  char line[64] = "";
  gzFile file = argc > 1 ? gzopen(argv[1], "w") : NULL;
  if (file == NULL) {
    printf("no zlib: %d [%s]\n", compress(NULL, NULL, NULL, 0), zlibVersion());
    return 0;
  }
  gzprintf(file, "%s %d %.2f\n", "text", 42, 0.25);
  gzclose(file);
  file = gzopen(argv[1], "r");
  const int first = gzgetc(file);
  gzgets(file, line, sizeof line);
  printf("%c%s%08lx\n", first, line, crc32(0, (const Bytef*)"123456789", 9));
  return gzclose(file);
}
