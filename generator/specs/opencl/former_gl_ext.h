/* Khronos has moved all of this file into another. */
#include <CL/cl_gl.h>
