/* Programs rely on AMD's file to include these. */
#include <math.h>
#include <stdlib.h>
#if HIP_VERSION_MAJOR < 7
#include <assert.h>
#include <stdio.h>
#endif
