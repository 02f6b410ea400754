/* Stands in for a Python extension. */
#include <gpushim/nvrtc.h>
#include <stdio.h>

void print_path(void) {
  gpushim_load(gpushim_lib_nvrtc());
  puts(gpushim_path(gpushim_lib_nvrtc()) != NULL ? gpushim_path(gpushim_lib_nvrtc()) : "none");
}
