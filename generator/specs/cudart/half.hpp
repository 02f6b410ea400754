#if defined(__cplusplus) && !defined(__CUDA_FP16_H__)
#define __CUDA_FP16_H__
#define __CUDA_FP16_TYPES_EXIST__
#include "vector_functions.h"

/* Programs rely on NVIDIA's file to include these. */
#include <cstring>
#include <utility>

GPUSHIM_DETAIL_HALF_TYPES(__half, half, GPUSHIM_DETAIL_HALF)
typedef __half __nv_half;
typedef __half2 __nv_half2;
typedef __half_raw __nv_half_raw;
typedef __half2_raw __nv_half2_raw;
#ifndef CUDA_NO_HALF
typedef __half half;
typedef __half2 half2;
typedef __half nv_half;
typedef __half2 nv_half2;
#endif
#endif
