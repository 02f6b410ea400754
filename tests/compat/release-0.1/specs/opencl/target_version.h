/* A target that is no OpenCL version means the default. */
#ifdef CL_TARGET_OPENCL_VERSION
#if CL_TARGET_OPENCL_VERSION != 300 &&                                   \
    (CL_TARGET_OPENCL_VERSION < 100 || CL_TARGET_OPENCL_VERSION > 220 || \
     CL_TARGET_OPENCL_VERSION % 10 != 0 || CL_TARGET_OPENCL_VERSION % 100 > 20)
#undef CL_TARGET_OPENCL_VERSION
#endif
#endif
