#include <stdbool.h>
typedef int color;
struct pen { color color; };
typedef struct node *node;
struct outer { struct inner { int x; } first; };
enum class { FIRST };
static const enum class USUAL = FIRST;
bool take_inner(struct inner value, int new, node next);
