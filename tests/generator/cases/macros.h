#define _TINY_QUOTE(x) #x
#define TINY_NAME(x, ...) _TINY_QUOTE(x) /* a comment */ \
  "suffix"
#define TINY_MASK ((1 << TINY_BITS) - 1)
#define TINY_BITS 4
#define TINY_NOT_A_FUNCTION (x)
#define TINY_GONE 1
#undef TINY_GONE
#if 0
#undef TINY_BITS
#endif
