constexpr dim3(unsigned int width = 1, unsigned int height = 1, unsigned int depth = 1)
    : x(width), y(height), z(depth) {}
constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
constexpr operator uint3() const { return {x, y, z}; }
