/* A library that leaves the driver's symbols to the program. */
int cuInit(unsigned flags);

int unlinked(void) { return cuInit(2); }
