/* Opens a plugin and closes it. It fails if that takes long, or if the plugin stays loaded
   with glibc. musl keeps it, and runs its destructors at exit. */
#include <dlfcn.h>
#include <unistd.h>

int main(int argc, char** argv) {
  alarm(20);
  void* plugin = dlopen(argv[argc - 1], RTLD_LAZY);
  if (plugin == NULL || dlclose(plugin) != 0) return 1;
#ifdef __GLIBC__
  return dlopen(argv[argc - 1], RTLD_LAZY | RTLD_NOLOAD) != NULL;
#endif
}
