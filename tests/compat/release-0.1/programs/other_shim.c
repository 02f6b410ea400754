/* A call whose ABI differs between HIP 6 and 7. GPUSHIM_HIP_SHIM=6 must stop it from compiling. */
#include <gpushim/hip7.h>

int main(void) { return (int)hipDrvGraphAddMemsetNode(0, 0, 0, 0, 0, 0); }
