#if !defined(TINY_SHARED) && !defined(TINY_OPTION)
#define TINY_SHARED
typedef struct shared_st { int value; } shared;
#endif
