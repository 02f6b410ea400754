#ifndef METER_H
#define METER_H

#ifdef __cplusplus
extern "C" {
#endif

#define METER_SUCCESS 0
#define METER_INVALID_VALUE -30
#define METER_INVALID_OPERATION -59
#define METER_NO_PLATFORM -1001

typedef int meter_status;
typedef struct meter_platform_* meter_platform;
typedef struct meter_gauge_* meter_gauge;

meter_status meterGetPlatform(meter_platform* platform);
void* meterGetAddress(meter_platform platform, const char* name);
meter_gauge meterCreate(int scale, meter_status* errcode_ret);
meter_status __meterStart_3_1(int* minor);

static inline meter_status meterStart(int* minor) { return __meterStart_3_1(minor); }

#ifdef __cplusplus
}
#endif

#endif
