#if defined(__cplusplus) && GIZMO_VERSION >= 2000
extern "C++" {
inline gizmoResult gizmoConfigure(const gizmoConfig& config) {
  return GPUSHIM_DETAIL_SCOPE::gizmoConfigure(&config);
}
}
#endif
