/* The file's variables, such as threadIdx, exist only in device code. */
#include "vector_types.h"
