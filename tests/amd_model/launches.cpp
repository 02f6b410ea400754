// Makes the launches that its argument names, for model_test.cpp to read back from the GPU model.
#include <gpushim/compute.hpp>
#include <gpushim/hip.hpp>

#include <array>
#include <cstdio>
#include <string>

namespace {

namespace gc = gpushim::compute;
namespace hip = gpushim::hip;

constexpr const char* source = R"(
GC_KERNEL(nothing) {}
extern "C" __global__ void mixed(char small, long long large, short middle, int* out) {
  __shared__ int fixed[100];
  fixed[threadIdx.x] = small + large + middle;
  __syncthreads();
  if (out) *out = fixed[threadIdx.y];
})";

struct Arguments {
  char small = 0x11;
  long long large = 0x2122232425262728;
  short middle = 0x3132;
  int* out = nullptr;
};

void launch_each_way(hipFunction_t kernel, Arguments values) {
  constexpr unsigned dynamic_local_memory = 1000;
  std::array<void*, 4> addresses{&values.small, &values.large, &values.middle,
                                 static_cast<void*>(&values.out)};
  hip::check(hip::hipModuleLaunchKernel(kernel, 2, 3, 4, 5, 6, 7, dynamic_local_memory, nullptr,
                                        addresses.data(), nullptr));
  std::size_t size = sizeof values;
  // NOLINTNEXTLINE(performance-no-int-to-ptr): HIP's markers are small integers.
  std::array<void*, 5> packed{HIP_LAUNCH_PARAM_BUFFER_POINTER, &values,
                              HIP_LAUNCH_PARAM_BUFFER_SIZE, &size, HIP_LAUNCH_PARAM_END};
  hip::check(
      hip::hipModuleLaunchKernel(kernel, 1, 1, 1, 8, 1, 1, 0, nullptr, nullptr, packed.data()));
  hip::check(
      hipExtModuleLaunchKernel(kernel, 128, 1, 1, 64, 1, 1, 0, nullptr, addresses.data(), nullptr));
}

void launch(const std::string& what) {
  const gc::Context context(gc::find_device("hip"));
  const gc::Queue queue(context);
  gc::Program::Options options;
  options.flags = {"-DNO_TWIN"};
  options.cache = false;
  const gc::Program program(context, source, options);
  int on_host = 0;
  if (what == "folded") {
    program.kernel("nothing")(queue, {1ULL << 34U}, {64});
  } else {
    Arguments values;
    if (what == "host-pointer") values.out = &on_host;
    launch_each_way(program.kernel("mixed").native(queue.device()), values);
  }
  hip::check(hip::hipDeviceSynchronize());
}

}  // namespace

int main(int argc, char** argv) try {
  launch(argc > 1 ? argv[1] : "");
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
