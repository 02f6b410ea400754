#ifndef GIZMO_H
#define GIZMO_H

#include <stddef.h>

#define GIZMO_VERSION 2010

typedef enum gizmoResult {
  GIZMO_SUCCESS = 0,
  GIZMO_ERROR_VALUE = 1,
  GIZMO_ERROR_STUB = 34,
  GIZMO_ERROR_NO_DEVICE = 100,
  GIZMO_ERROR_NOT_SUPPORTED = 801
} gizmoResult;
typedef enum gizmoHealth { GIZMO_WELL = 0, GIZMO_WARM = 1, GIZMO_GONE = 2 } gizmoHealth;
typedef struct gizmoConfig {
  long long size;
  int flags;
} gizmoConfig;
typedef unsigned long long gizmoDeviceptr;

#define gizmoAlloc gizmoAlloc_v2
#ifdef GIZMO_PER_THREAD
#define gizmoSync gizmoSync_v2_ptsz
#define gizmoFlush gizmoFlush_ptsz
#else
#define gizmoSync gizmoSync_v2
#endif

#ifdef __cplusplus
extern "C" {
#endif

gizmoResult gizmoInit(unsigned flags);
gizmoResult gizmoGetVersion(int* version);
gizmoResult gizmoConfigure(const gizmoConfig* config);
gizmoResult gizmoGetCount(int* count);
gizmoResult gizmoGetErrorName(gizmoResult error, const char** text);
const char* gizmoGetErrorString(gizmoResult error);
gizmoResult gizmoAlloc(gizmoDeviceptr* memory, size_t size);
gizmoResult gizmoLaunch(void** kernelParams);
gizmoResult gizmoSync(int* stream);
gizmoResult gizmoFlush(void);
gizmoHealth gizmoProbe(void);
void gizmoForget(void);
gizmoResult gizmoRecent(void);
gizmoResult gizmoDated(void);
typedef gizmoResult (*PFN_gizmoDated_v2010)(void);

#ifdef __cplusplus
gizmoResult gizmoWait(int seconds = 5);
}
#else
gizmoResult gizmoWait(int seconds);
#endif

#endif
