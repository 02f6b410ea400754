struct padded { char first; int second __attribute__((aligned(16))); };
struct __attribute__((aligned(32))) wide { char only; };
typedef int roomy __attribute__((aligned(8)));
