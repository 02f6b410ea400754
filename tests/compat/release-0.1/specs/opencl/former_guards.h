/* The guards of older Khronos headers, so that CL/opencl.hpp does not read those after ours. */
#define __CL_EXT_H
#define __OPENCL_CL_GL_H
