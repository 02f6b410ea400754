#include <gpushim/nvrtc.h>

int START(void) { return nvrtcVersion(NULL, NULL); }
