enum { LOOSE = -1, NEXT };
enum tagged { LARGE = 0xFFFFFFFFu, /* a comment */ SHIFTED = 1 << 4, };
tiny_status tiny_pick(enum tagged choice);
