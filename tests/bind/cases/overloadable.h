#ifdef __clang__
int either(int number) __attribute__((overloadable));
int either(char *text) __attribute__((overloadable));
#endif
