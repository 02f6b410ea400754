/* Initialises Level Zero's loader, which answers by itself where there is no driver. */
#include <gpushim/ze.h>

#include <stdio.h>

int main(void) {
  const ze_result_t status = zeInit(0);
  if (status == ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE) {
    puts("no Level Zero");
    return 0;
  }
  uint32_t count = 0;
  size_t components = 100;
  const int is_usual = status == ZE_RESULT_SUCCESS || status == ZE_RESULT_ERROR_UNINITIALIZED;
  zelLoaderGetVersions(&components, NULL);
  printf("%d %d %d [%s]\n", is_usual, zeDriverGet(&count, NULL) == status, components < 100,
         gpushim_error(gpushim_lib_ze()));
  return 0;
}
