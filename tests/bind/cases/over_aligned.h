struct __attribute__((aligned(64))) line { int value; };
struct lanes { char tag; _Alignas(32) float values[4]; };
typedef int loose_int __attribute__((aligned(1)));
struct line pass_line(struct lanes value);
