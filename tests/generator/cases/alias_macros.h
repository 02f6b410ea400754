#ifdef TINY_OPTION
#define _TINY_PICK(name) name##_option
#else
#define _TINY_PICK(name) name
#endif
#define tiny_run _TINY_PICK(tiny_run_v2)
tiny_status tiny_run(int count);
