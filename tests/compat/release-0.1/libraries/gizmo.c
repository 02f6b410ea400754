/* VERSION is the one that it reports. It never has gizmoFlush_ptsz. */
#include <gizmo-2.1/gizmo.h>

gizmoResult gizmoInit(unsigned flags) { return flags == 0 ? GIZMO_SUCCESS : GIZMO_ERROR_VALUE; }

gizmoResult gizmoGetVersion(int* version) {
  *version = VERSION;
#ifdef STUB
  return GIZMO_ERROR_STUB;
#else
  return GIZMO_SUCCESS;
#endif
}

gizmoResult gizmoConfigure(const gizmoConfig* config) {
  return config->size == 8 ? GIZMO_SUCCESS : GIZMO_ERROR_VALUE;
}

#if VERSION >= 2010
gizmoResult gizmoGetCount(int* count) {
  *count = 4;
  return GIZMO_SUCCESS;
}

gizmoResult gizmoGetErrorName(gizmoResult error, const char** text) {
  *text = gizmoGetErrorString(error);
  return GIZMO_SUCCESS;
}

const char* gizmoGetErrorString(gizmoResult error) {
  return error == GIZMO_SUCCESS ? "all is well" : "something is wrong";
}

gizmoResult gizmoAlloc_v2(gizmoDeviceptr* memory, size_t size) {
  *memory = 0x1000 + size;
  return GIZMO_SUCCESS;
}

gizmoResult gizmoLaunch(void** kernelParams) {
  return kernelParams != NULL ? GIZMO_SUCCESS : GIZMO_ERROR_VALUE;
}

gizmoResult gizmoSync_v2(int* stream) {
  *stream = 1;
  return GIZMO_SUCCESS;
}

gizmoResult gizmoSync_v2_ptsz(int* stream) {
  *stream = 2;
  return GIZMO_SUCCESS;
}

gizmoResult gizmoFlush(void) { return GIZMO_SUCCESS; }
gizmoHealth gizmoProbe(void) { return GIZMO_WARM; }
void gizmoForget(void) {}
gizmoResult gizmoDated(void) { return GIZMO_SUCCESS; }
gizmoResult gizmoWait(int seconds) { return seconds == 5 ? GIZMO_SUCCESS : GIZMO_ERROR_VALUE; }
#endif
