/* Sets the path and a handler, which must then hold for both libraries. */
#include <gpushim/cuda.h>
#include <stdio.h>

int linked(void);
int unlinked(void);

static void count(gpushim_library* library, const char* symbol, const char* message, void* total) {
  (void)library, (void)symbol, (void)message;
  ++*(int*)total;
}

int main(int argc, char** argv) {
  int failures = 0;
  gpushim_set_path(gpushim_lib_cuda(), argv[argc - 1]);
  gpushim_set_failure_handler(gpushim_lib_cuda(), count, &failures);
  printf("%d\n", cuInit(0));
  printf("%d\n", linked());
  printf("%d\n", unlinked());
  printf("%d failures\n", failures);
  return 0;
}
