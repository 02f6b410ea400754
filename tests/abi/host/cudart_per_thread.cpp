// The same with a default stream for each thread, where each overload must reach another symbol.
#define CUDA_API_PER_THREAD_DEFAULT_STREAM
#include "cudart_cxx.cpp"  // NOLINT(bugprone-suspicious-include)
