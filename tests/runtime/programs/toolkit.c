/* toolkit STEP...: a step is an API to load, or a path to dlopen. After the steps, it prints the
   path of each library that they have left loaded, in the order in which those were loaded. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier) */
#include <dlfcn.h>
#include <gpushim/cublas_loader.h>
#include <gpushim/cudnn_loader.h>
#include <gpushim/cufft_loader.h>
#include <gpushim/cusparse_loader.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

static gpushim_library* library_of(const char* api) {
  if (strcmp(api, "cublas") == 0) return gpushim_lib_cublas();
  if (strcmp(api, "cudnn") == 0) return gpushim_lib_cudnn();
  if (strcmp(api, "cufft") == 0) return gpushim_lib_cufft();
  return strcmp(api, "cusparse") == 0 ? gpushim_lib_cusparse() : NULL;
}

int main(int argc, char** argv) {
  const struct link_map* module = _r_debug.r_map;
  while (module->l_next != NULL) module = module->l_next;
  for (int index = 1; index < argc; ++index) {
    gpushim_library* library = library_of(argv[index]);
    if (library != NULL ? !gpushim_load(library) : dlopen(argv[index], RTLD_NOW) == NULL)
      puts("failed");
  }
  while ((module = module->l_next) != NULL) puts(module->l_name);
  return 0;
}
