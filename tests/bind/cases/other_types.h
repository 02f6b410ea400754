typedef int compare(const void *, const void *);
compare by_typedef;
__typeof__(1L) by_typeof(void);
_Complex double rotate(_Complex float by);
unsigned __int128 widest(long double value);
typedef struct { int x; } *point_pointer, point;
typedef enum later later_t;
enum later { LATER };
_Noreturn void fatal(void);
