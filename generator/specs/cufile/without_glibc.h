/* The vendor's header counts on these, which only glibc gives, and not in strict ISO C. */
struct timespec;
#if !defined(loff_t) && !defined(__USE_MISC)
typedef int64_t loff_t;
#endif
