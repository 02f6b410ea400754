#define LIMIT 4
typedef int size;
int unnamed(int, const char *, void (*)(int));
int keywords(int class, int new, int new_, void (*this)(int delete));
size hides(size size);
int later_macro(int width);
#define width 3
