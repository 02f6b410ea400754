typedef unsigned long long flags64;
static const flags64 FLAG_HIGH = 1ULL << 63;
static const int LOWEST = -2147483647 - 1;
static const double RATIO = 0.1;
enum wide { WIDE_BIG = 1LL << 40 };
