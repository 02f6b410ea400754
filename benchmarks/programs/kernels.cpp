// kernels DEVICE: for each kernel, its name and the device's microseconds as a portable kernel and
// as a native one. Both are made from one text, and must give the same bytes.
#include <gpushim/compute.hpp>

#include <algorithm>
#include <iostream>
#include <regex>

namespace {

namespace gc = gpushim::compute;

// Each kernel has an input, an output and the three sizes of its launch.
constexpr const char* kernels = R"(
KERNEL(saxpy, float) {
  const size_t i = ID(0);
  if (INSIDE(i < w)) out[i] += 2 * in[i];
}
KERNEL(copy_2d, float) {
  const int x = ID(0), y = ID(1);
  if (INSIDE(x < w && y < h)) out[y * w + x] = in[y * w + x];
}
KERNEL(stencil_3d, float) {
  const int x = ID(0), y = ID(1), z = ID(2), i = (z * h + y) * w + x;
  if (INSIDE(x < w && y < h && z < d) && x > 0 && y > 0 && z > 0 && x < w - 1 && y < h - 1 && z < d - 1) {
    out[i] = in[i - 1] + in[i + 1] + in[i - w] + in[i + w] + in[i - w * h] + in[i + w * h] - 6 * in[i];
  }
}
KERNEL(block_scan, unsigned) {
  SHARED unsigned sums[256];
  sums[ITEM(0)] = INSIDE(ID(0) < w) ? in[ID(0)] : 0;
  BARRIER();
  for (int step = 1; step < 256; step *= 2) {
    const unsigned before = ITEM(0) >= step ? sums[ITEM(0) - step] : 0;
    BARRIER();
    sums[ITEM(0)] += before;
    BARRIER();
  }
  if (INSIDE(ID(0) < w)) out[ID(0)] = sums[ITEM(0)];
}
KERNEL(reduction, unsigned) {
  SHARED unsigned sums[256];
  sums[ITEM(0)] = INSIDE(ID(0) < w) ? in[ID(0)] : 0;
  for (int step = 128; step != 0; step /= 2) {
    BARRIER();
    if (ITEM(0) < step) sums[ITEM(0)] += sums[ITEM(0) + step];
  }
  if (ITEM(0) == 0) out[GROUP(0)] = sums[0];
}
KERNEL(histogram, unsigned) {
  SHARED unsigned counts[256];
  counts[ITEM(0)] = 0;
  BARRIER();
  for (int turn = 0; turn < 64; ++turn) {
    if (INSIDE(ID(0) < w)) ATOMIC_ADD(&counts[in[turn * w + ID(0)] >> 16 & 255], 1u);
  }
  BARRIER();
  ATOMIC_ADD(&out[ITEM(0)], counts[ITEM(0)]);
}
KERNEL(transpose, float) {
  SHARED float tile[16][17];
  if (INSIDE(ID(0) < w && ID(1) < h)) tile[ITEM(1)][ITEM(0)] = in[ID(1) * w + ID(0)];
  BARRIER();
  const int x = GROUP(1) * 16 + ITEM(0), y = GROUP(0) * 16 + ITEM(1);
  if (x < h && y < w) out[y * h + x] = tile[ITEM(0)][ITEM(1)];
}
KERNEL(matrix_product, float) {
  SHARED float a[16][16], b[16][16];
  const int column = ID(0), row = ID(1);
  float sum = 0;
  for (int start = 0; start < w; start += 16) {
    a[ITEM(1)][ITEM(0)] = in[row * w + start + ITEM(0)];
    b[ITEM(1)][ITEM(0)] = in[(start + ITEM(1)) * w + column];
    BARRIER();
    for (int k = 0; k < 16; ++k) sum += a[ITEM(1)][k] * b[k][ITEM(0)];
    BARRIER();
  }
  if (INSIDE(column < w && row < h)) out[row * w + column] = sum;
}
KERNEL(n_body, float) {
  SHARED float4 tile[256];
  const float4 own = ((GLOBAL const float4*)in)[ID(0)];
  float pull = 0;
  for (int start = 0; start < w; start += 256) {
    tile[ITEM(0)] = ((GLOBAL const float4*)in)[start + ITEM(0)];
    BARRIER();
    for (int k = 0; k < 256; ++k) {
      const float x = tile[k].x - own.x, y = tile[k].y - own.y, z = tile[k].z - own.z;
      const float near = rsqrt(x * x + y * y + z * z + 1);
      pull += (x + y + z) * tile[k].w * near * near * near;
    }
    BARRIER();
  }
  if (INSIDE(ID(0) < w)) out[ID(0)] = pull;
})";

std::string text_with(const std::string& head,
                      std::initializer_list<std::pair<const char*, const char*>> words) {
  std::string text =
      std::regex_replace(kernels, std::regex(R"(KERNEL\((\w+), (\w+)\))"),
                         head + "GLOBAL const $2* in, GLOBAL $2* out, int w, int h, int d)");
  for (const auto& [pattern, word] : words)
    text = std::regex_replace(text, std::regex(pattern), word);
  return text;
}

std::string portable_text() {
  return text_with("GC_KERNEL($1, ", {{R"(\b(GLOBAL|SHARED|BARRIER|ATOMIC_ADD)\b)", "GC_$1"},
                                      {R"(\bID\()", "GC_GLOBAL_ID("},
                                      {R"(\bITEM\()", "GC_LOCAL_ID("},
                                      {R"(\bGROUP\()", "GC_GROUP_ID("},
                                      {R"(INSIDE\(([^()]|\(\d\))*\))", "GC_INSIDE()"}});
}

// As people write them by hand, with CUDA's 32-bit ids.
std::string native_text(gc::Backend backend) {
  if (backend == gc::Backend::opencl) {
    return text_with("kernel void $1(", {{"GLOBAL", "global"},
                                         {"SHARED", "local"},
                                         {"INSIDE", ""},
                                         {R"(BARRIER\(\))", "barrier(CLK_LOCAL_MEM_FENCE)"},
                                         {"ATOMIC_ADD", "atomic_add"},
                                         {R"(\bID\()", "get_global_id("},
                                         {R"(ITEM\()", "(uint)get_local_id("},
                                         {"GROUP", "get_group_id"}});
  }
  return text_with("extern \"C\" __global__ void $1(",
                   {{"GLOBAL|INSIDE", ""},
                    {"SHARED", "__shared__"},
                    {"BARRIER", "__syncthreads"},
                    {"ATOMIC_ADD", "atomicAdd"},
                    {R"(\bID(\(\d\)))", "(GROUP$1 * blockDim.$1 + ITEM$1)"},
                    {"ITEM", "threadIdx."},
                    {"GROUP", "blockIdx."},
                    {R"(\.\(0\))", ".x"},
                    {R"(\.\(1\))", ".y"},
                    {R"(\.\(2\))", ".z"}});
}

struct Run {
  gc::Kernel kernel;
  gc::Shape global;
  gc::Shape local;
};

class Timer {
 public:
  explicit Timer(const gc::Queue& queue) : queue_(queue), in_(queue, count), out_(queue, count) {
    std::vector<float> numbers(count);
    for (std::size_t index = 0; index < count; ++index)
      numbers[index] = static_cast<float>(index * 2654435761U % 1021) / 64;
    in_.write(queue, numbers);
  }

  // Prints the median times of two launches, which take turns.
  void compare(const std::string& name, const Run& ours, const Run& floor) const {
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 15; ++round) {
      times[0].push_back(microseconds(ours));
      times[1].push_back(microseconds(floor));
    }
    std::cout << name;
    for (std::vector<double>& each : times) {
      std::sort(each.begin(), each.end());
      std::cout << ' ' << each[each.size() / 2];
    }
    std::cout << '\n';
  }

  [[nodiscard]] std::vector<std::uint32_t> output_of(const Run& run) const {
    out_.fill(queue_, 0);
    launch(run);
    return out_.slice(0, count / 16).to_vector(queue_);
  }

 private:
  static constexpr std::size_t count = std::size_t{1} << 27U;

  void launch(const Run& run) const {
    const auto size = [&](std::size_t axis) { return static_cast<int>(run.global[axis]); };
    run.kernel(queue_, run.global, run.local, in_.buffer(), out_.buffer(), size(0), size(1),
               size(2));
  }

  [[nodiscard]] double microseconds(const Run& run) const {
    constexpr int launches = 5;
    launch(run);
    const gc::Event start = queue_.record();
    for (int turn = 0; turn < launches; ++turn) launch(run);
    return queue_.record().seconds_since(start) * 1e6 / launches;
  }

  gc::Queue queue_;
  gc::Array<float> in_;
  gc::Array<std::uint32_t> out_;
};

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 2) return 2;
  const gc::Context context(gc::find_device(argv[1]));
  const Timer timer((gc::Queue(context)));
  const gc::Program portable(context, portable_text());
  const gc::Program native(context, native_text(context.devices()[0].backend));
  struct Case {
    const char* name;
    gc::Shape global;
    gc::Shape local;
  };
  for (const auto& [name, global, local] :
       {Case{"saxpy", {1 << 27}, {256}}, Case{"copy_2d", {8192, 16384}, {32, 8}},
        Case{"stencil_3d", {512, 512, 512}, {32, 4, 2}}, Case{"block_scan", {1 << 27}, {256}},
        Case{"reduction", {1 << 27}, {256}}, Case{"histogram", {1 << 21}, {256}},
        Case{"transpose", {8192, 16384}, {16, 16}}, Case{"matrix_product", {2048, 2048}, {16, 16}},
        Case{"n_body", {1 << 16}, {256}}}) {
    const Run ours{portable.kernel(name), global, local};
    const Run floor{native.kernel(name), global, local};
    if (timer.output_of(ours) != timer.output_of(floor)) {
      throw std::logic_error(std::string(name) + " gives two different results");
    }
    timer.compare(name, ours, floor);
  }
  const gc::Kernel copy = portable.kernel("copy_2d");
  timer.compare("65536_rows", {copy, {1024, 65536}, {}}, {copy, {1024, 65535}, {}});
  constexpr int prime = 16'777'259;
  const Run rounded{native.kernel("saxpy"), {(prime + 255) / 256 * 256}, {256}};
  timer.compare("prime_portable", {portable.kernel("saxpy"), {prime}, {}}, rounded);
  timer.compare("prime_native", {native.kernel("saxpy"), {prime}, {}}, rounded);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
