#ifndef GIZMO_H
#define GIZMO_H

#define GIZMO_VERSION 1040

typedef enum gizmoResult {
  GIZMO_SUCCESS = 0,
  GIZMO_ERROR_VALUE = 1,
  GIZMO_ERROR_STUB = 34,
  GIZMO_ERROR_NO_DEVICE = 100,
  GIZMO_ERROR_NOT_SUPPORTED = 801
} gizmoResult;
typedef struct gizmoConfig {
  int size;
} gizmoConfig;

#ifdef __cplusplus
extern "C" {
#endif

gizmoResult gizmoInit(unsigned flags);
gizmoResult gizmoGetVersion(int* version);
gizmoResult gizmoConfigure(const gizmoConfig* config);

#ifdef __cplusplus
}
#endif

#endif
