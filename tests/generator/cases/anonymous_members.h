typedef struct {
  int kind;
  union { float real; struct { short low, high; }; };
  struct inner { char bytes[2 * sizeof(short)]; } named[2];
} variant, *variant_pointer;
