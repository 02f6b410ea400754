#if defined(__cplusplus) && !defined(HIP_INCLUDE_HIP_HIP_FP16_H)
#define HIP_INCLUDE_HIP_HIP_FP16_H
#include "hip_vector_types.h"

GPUSHIM_DETAIL_HALF_TYPES(__half, half, GPUSHIM_DETAIL_HALF)
#ifndef HIP_NO_HALF
typedef __half half;
typedef __half2 half2;
#endif
#endif
