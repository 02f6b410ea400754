constexpr dim3(uint32_t width = 1, uint32_t height = 1, uint32_t depth = 1)
    : x(width), y(height), z(depth) {}
