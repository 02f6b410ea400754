#ifndef METER_EXT_H
#define METER_EXT_H

#include "meter.h"

#ifdef __cplusplus
extern "C" {
#endif

meter_status meterDoubleEXT(int* value);
meter_status meterHalveEXT(int* value);

#ifdef __cplusplus
}
#endif

#endif
