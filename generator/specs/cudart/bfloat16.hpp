#if defined(__cplusplus) && !defined(__CUDA_BF16_H__)
#define __CUDA_BF16_H__
#define __CUDA_BF16_TYPES_EXIST__
#include "cuda_fp16.h"

GPUSHIM_DETAIL_HALF_TYPES(__nv_bfloat16, bfloat16, GPUSHIM_DETAIL_BFLOAT16)
#ifndef CUDA_NO_BFLOAT16
typedef __nv_bfloat16 nv_bfloat16;
typedef __nv_bfloat162 nv_bfloat162;
#endif
#endif
