#include <stdarg.h>
int log_line(int level, const char *format, ...);
int log_list(const char *format, va_list arguments);
typedef void (*log_hook)(const char *format, ...);
