#ifdef __cplusplus
#define NO_HANDLE nullptr
#else
#define NO_HANDLE ((void *)0)
#endif
