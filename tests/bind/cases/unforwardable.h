extern int counter;
extern const char *const names[];
static inline int twice(int x) { return 2 * x; }
typedef struct shared { _Atomic int count; } shared;
int by_pointer(shared *value);
int by_value(shared value);
struct incomplete;
void incomplete_value(struct incomplete value);
__attribute__((ms_abi)) int other_convention(int x);
typedef float eight __attribute__((vector_size(32)));
eight wide_vector(void);
int versioned(void) __asm__("versioned@V2");
