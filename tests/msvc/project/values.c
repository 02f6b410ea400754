/* The part of values.cpp that must be C. */
#include <gpushim/opencl.h>

#include <math.h>

int has_infinity_and_nan(void) {
  static const float numbers[] = {CL_INFINITY, CL_NAN};
  return isinf(numbers[0]) && isinf(CL_HUGE_VAL) && isnan(numbers[1]);
}
