#include "cache_migration.hpp"

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

// These texts are never compiled. They are a part of stored keys, so never edit them.
constexpr const char* released_opencl_prelude = R"(#define GC_OPENCL 1
#define GC_FUNCTION static inline
#define GC_GLOBAL __global
#define GC_LOCAL __local
#define GC_CONSTANT __constant
#define GC_SHARED __local
#define GC_BARRIER() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define GC_INT64 long
#define GC_UINT64 unsigned long
#define gc_native_groups(gc_d) ((gc_d) < 3 ? get_num_groups(gc_d) : 1)
#define gc_native_group(gc_d) ((gc_d) < 3 ? get_group_id(gc_d) : 0)
#define gc_native_item(gc_d) ((gc_d) < 3 ? get_local_id(gc_d) : 0)
#define gc_native_id(gc_d) ((gc_d) < 3 ? get_global_id(gc_d) : 0)
#define gc_inline static inline
#define gc_is_plain(gc_g) 0
#define GC_KERNEL(gc_name, ...) \
  __kernel void gc_kernel_##gc_name(const gc_grid_t gc_grid, ##__VA_ARGS__ gc_constants)

#define gc_grid_t uint4

gc_inline GC_UINT64 gc_group_count(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_native_groups(gc_d);
}
gc_inline unsigned gc_local_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_d < 3 ? (unsigned)get_local_size(gc_d) : 1;
}
gc_inline GC_UINT64 gc_global_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_d == 0 ? (*gc_g).x : gc_d == 1 ? (*gc_g).y : gc_d == 2 ? (*gc_g).z : 1;
}
gc_inline GC_UINT64 gc_group_id(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_native_group(gc_d);
}
gc_inline unsigned gc_local_id(const gc_grid_t* gc_g, unsigned gc_d) {
  return (unsigned)gc_native_item(gc_d);
}
gc_inline GC_UINT64 gc_global_id(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_native_id(gc_d);
}
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  if (get_work_dim() == 1) return get_global_id(0) < (*gc_g).x;
  return (get_global_id(0) < (*gc_g).x) & (get_global_id(1) < (*gc_g).y) &
         (get_global_id(2) < (*gc_g).z);
}
)";

constexpr const char* released_cuda_prelude = R"(#define GC_CUDA 1
#define GC_FUNCTION __device__ inline
#define GC_GLOBAL
#define GC_LOCAL
#define GC_CONSTANT
#define GC_SHARED __shared__
#define GC_BARRIER() __syncthreads()
#define GC_INT64 long long
#define GC_UINT64 unsigned long long
#define gc_axis(gc_v, gc_d, gc_else) \
  ((gc_d) == 0 ? gc_v.x : (gc_d) == 1 ? gc_v.y : (gc_d) == 2 ? gc_v.z : gc_else)
#define gc_native_groups(gc_d) gc_axis(gridDim, gc_d, 1u)
#define gc_native_group(gc_d) gc_axis(blockIdx, gc_d, 0u)
#define gc_native_item(gc_d) gc_axis(threadIdx, gc_d, 0u)
#define gc_native_id(gc_d) \
  ((GC_UINT64)gc_native_group(gc_d) * gc_axis(blockDim, gc_d, 1u) + gc_native_item(gc_d))
#define gc_inline __device__ __forceinline__
#define gc_is_plain(gc_g) __builtin_expect(!(gc_g)->gc_is_folded, 1)
template <typename> struct gc_arity;
template <typename... gc_Types> struct gc_arity<void(gc_Types...)> {
  enum { gc_value = sizeof...(gc_Types) };
};
#define GC_KERNEL(gc_name, ...) \
  extern "C" { \
    __device__ char gc_arity_gc_kernel_##gc_name[gc_arity<void(int, ##__VA_ARGS__)>::gc_value]; \
  } \
  extern "C" __global__ void gc_kernel_##gc_name(const gc_grid_t gc_grid, ##__VA_ARGS__)

typedef struct {
  GC_UINT64 gc_size[8];
  GC_UINT64 gc_first_group;
  unsigned short gc_local[8];
  unsigned gc_is_folded;
  unsigned gc_rank;
} gc_grid_t;

gc_inline GC_UINT64 gc_global_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_d < 8 ? gc_g->gc_size[gc_d] : 1;
}
gc_inline unsigned gc_local_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_d < 8 ? gc_g->gc_local[gc_d] : 1;
}
gc_inline GC_UINT64 gc_groups(const gc_grid_t* gc_g, unsigned gc_d) {
  return (gc_global_size(gc_g, gc_d) - 1) / gc_local_size(gc_g, gc_d) + 1;
}
gc_inline GC_UINT64 gc_group_count(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_is_plain(gc_g) ? gc_native_groups(gc_d) : gc_groups(gc_g, gc_d);
}
gc_inline GC_UINT64 gc_group_id(const gc_grid_t* gc_g, unsigned gc_d) {
  if (gc_is_plain(gc_g)) return gc_native_group(gc_d);
  if (gc_d >= gc_g->gc_rank) return 0;
  GC_UINT64 gc_below = 1;
  for (unsigned gc_e = 0; gc_e < gc_d; ++gc_e) gc_below *= gc_groups(gc_g, gc_e);
  return (gc_g->gc_first_group + gc_native_group(0)) / gc_below % gc_groups(gc_g, gc_d);
}
gc_inline unsigned gc_local_id(const gc_grid_t* gc_g, unsigned gc_d) {
  if (gc_is_plain(gc_g)) return (unsigned)gc_native_item(gc_d);
  unsigned gc_below = 1;
  for (unsigned gc_e = 0; gc_e < gc_d; ++gc_e) gc_below *= gc_local_size(gc_g, gc_e);
  return (unsigned)gc_native_item(0) / gc_below % gc_local_size(gc_g, gc_d);
}
gc_inline GC_UINT64 gc_global_id(const gc_grid_t* gc_g, unsigned gc_d) {
  if (gc_is_plain(gc_g)) return gc_native_id(gc_d);
  return gc_group_id(gc_g, gc_d) * gc_local_size(gc_g, gc_d) + gc_local_id(gc_g, gc_d);
}
#define gc_within(gc_d) (gc_global_id(gc_g, gc_d) < gc_g->gc_size[gc_d])
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  if (gc_is_plain(gc_g)) {
    return gc_within(0) && (gc_g->gc_rank == 1 || (gc_within(1) & gc_within(2)));
  }
  return gc_within(0) && gc_within(1) && gc_within(2) && gc_within(3) &&
         (gc_g->gc_rank <= 4 || (gc_within(4) && gc_within(5) && gc_within(6) && gc_within(7)));
}
)";

constexpr const char* released_id_macros = R"(
#define GC_GLOBAL_ID(gc_d) gc_global_id(&gc_grid, gc_d)
#define GC_LOCAL_ID(gc_d) gc_local_id(&gc_grid, gc_d)
#define GC_GROUP_ID(gc_d) gc_group_id(&gc_grid, gc_d)
#define GC_GLOBAL_SIZE(gc_d) gc_global_size(&gc_grid, gc_d)
#define GC_LOCAL_SIZE(gc_d) gc_local_size(&gc_grid, gc_d)
#define GC_GROUP_COUNT(gc_d) gc_group_count(&gc_grid, gc_d)
#define GC_INSIDE() gc_inside(&gc_grid)
)";

}  // namespace

std::optional<Source> as_in_release_0_1(Backend backend, const Source& source) {
  // HIP's keys did not name COMGR, so their code may be from another compiler.
  if (source.has_prelude || backend == Backend::hip) return std::nullopt;
  const bool is_opencl = backend == Backend::opencl;
  Source released = source;
  // It did not search the toolkit's folders, whose flags come last.
  std::vector<std::string>& flags = released.options.flags;
  for (auto folder = source.toolkit_folders.rbegin(); folder != source.toolkit_folders.rend();
       ++folder) {
    if (!flags.empty() && flags.back() == "-I" + utf8_of(*folder)) flags.pop_back();
  }
  released.text = join(
      {"#line 1 \"gpushim prelude\"\n", is_opencl ? released_opencl_prelude : released_cuda_prelude,
       released_id_macros, is_opencl ? "#define gc_constants" : "", "\n", source.text});
  return released;
}

}  // namespace gpushim::compute::detail
