#ifndef _HIP_BFLOAT16_H_
#define _HIP_BFLOAT16_H_
#include <stdint.h>

/* AMD's file gives host code no more than this. */
typedef struct {
  uint16_t data;
} hip_bfloat16;
#endif
