/* Meter 3.0: older than the header, and with one of its two extensions. */
#include <meter-3.1/meter.h>
#include <string.h>

/* NOLINTBEGIN(performance-no-int-to-ptr): the handles are the same in each trace. */
meter_status meterGetPlatform(meter_platform* platform) {
  *platform = (meter_platform)0x10;
  return METER_SUCCESS;
}

meter_gauge meterCreate(int scale, meter_status* errcode_ret) {
  *errcode_ret = scale > 0 ? METER_SUCCESS : METER_INVALID_VALUE;
  return scale > 0 ? (meter_gauge)0x20 : NULL;
}
/* NOLINTEND(performance-no-int-to-ptr) */

static meter_status double_it(int* value) {
  *value *= 2;
  return METER_SUCCESS;
}

void* meterGetAddress(meter_platform platform, const char* name) {
  return platform != NULL && strcmp(name, "meterDoubleEXT") == 0 ? (void*)double_it : NULL;
}

meter_status __meterStart_3_0(int* minor) { /* NOLINT(bugprone-reserved-identifier) */
  *minor = 0;
  return METER_SUCCESS;
}
