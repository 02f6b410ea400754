/* A driver that does nothing, so that a call costs only the way to it. */
int cuInit(void) { return 0; }
int cuCtxGetCurrent(void) { return 0; }
int cuLaunchKernel(void) { return 0; }

int cuDriverGetVersion(int* version) {
  *version = 13000;
  return 0;
}
