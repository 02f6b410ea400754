struct __attribute__((packed)) wire { char tag; int value; short aligned __attribute__((aligned(2))); };
struct partly { char tag; long value __attribute__((packed)); int last; };
enum __attribute__((packed)) small { SMALL_A, SMALL_B = 200 };
struct wire send_wire(struct wire value, enum small kind);
