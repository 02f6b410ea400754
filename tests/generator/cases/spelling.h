#include <stddef.h>
#include <stdint.h>
struct later;
typedef struct node node;
struct node { struct node* next; struct later* other; size_t size; uint64_t id; };
typedef float four __attribute__((vector_size(16)));
