#include "prelude.hpp"

#include <algorithm>

#include "failure.hpp"

namespace gpushim::compute::detail {
namespace {

// Every name starts with gc_ or GC_, so that the user's macros cannot change any.
constexpr const char* cuda_and_hip_dialect = R"(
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
)";

constexpr const char* opencl_dialect = R"(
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
)";

// The ids for OpenCL launches that are not folded. If a kernel also has the code for folding, PoCL
// does not vectorise it and runs it ten times slower. gc_grid_t is a macro here because PoCL is
// slow to set an argument whose type is a typedef.
constexpr const char* plain_ids = R"(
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

// The ids for any launch, folded or not. With a constant dimension the loops unroll, so the
// compiler does not copy the grid to scratch memory.
constexpr const char* foldable_ids = R"(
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
#define gc_within(gc_d) (gc_global_id(gc_g, gc_d) < gc_g->gc_size[gc_d]))";

constexpr const char* cuda_and_hip_inside = R"(
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  if (gc_is_plain(gc_g)) {
    return gc_within(0) && (gc_g->gc_rank == 1 || (gc_within(1) & gc_within(2)));
  }
  return gc_within(0) && gc_within(1) && gc_within(2) && gc_within(3) &&
         (gc_g->gc_rank <= 4 || (gc_within(4) && gc_within(5) && gc_within(6) && gc_within(7)));
}
)";

// With the branches of &&, Intel's CPU compiler moves a later load of local memory above the store
// that it depends on.
constexpr const char* opencl_folded_inside = R"(
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  return gc_within(0) & gc_within(1) & gc_within(2) & gc_within(3) &
         (gc_g->gc_rank <= 4 || (gc_within(4) & gc_within(5) & gc_within(6) & gc_within(7)));
}
)";

constexpr const char* id_macros = R"(
#define GC_GLOBAL_ID(gc_d) gc_global_id(&gc_grid, gc_d)
#define GC_LOCAL_ID(gc_d) gc_local_id(&gc_grid, gc_d)
#define GC_GROUP_ID(gc_d) gc_group_id(&gc_grid, gc_d)
#define GC_GLOBAL_SIZE(gc_d) gc_global_size(&gc_grid, gc_d)
#define GC_LOCAL_SIZE(gc_d) gc_local_size(&gc_grid, gc_d)
#define GC_GROUP_COUNT(gc_d) gc_group_count(&gc_grid, gc_d)
#define GC_INSIDE() gc_inside(&gc_grid)
)";

std::string ids(Backend backend, bool can_fold) {
  if (!can_fold) return plain_ids;
  return join(
      {foldable_ids, backend == Backend::opencl ? opencl_folded_inside : cuda_and_hip_inside});
}

std::string type_of(const Constant& constant) {
  if (constant.is_floating) return constant.element_size == 4 ? "float" : "double";
  const std::string sign = constant.is_signed ? "signed " : "unsigned ";
  switch (constant.element_size) {
    case 1:
      return sign + "char";
    case 2:
      return sign + "short";
    case 4:
      return sign + "int";
    default:
      return constant.is_signed ? "GC_INT64" : "GC_UINT64";
  }
}

// In OpenCL the host cannot write to a program's constants, so each array becomes an extra
// parameter at the end of every portable kernel.
std::string declare_constants(Backend backend, const Program::Options& options) {
  std::string text = backend == Backend::opencl ? "#define gc_constants" : "";
  for (const auto& [name, constant] : options.constants) {
    text += backend == Backend::opencl
                ? join({" , __constant ", type_of(constant), "* ", name})
                : join({"__constant__ ", type_of(constant), " ", name, "[",
                        constant.bytes.size() / constant.element_size, "];\n"});
  }
  return text;
}

std::string string_literal(const std::string& name) {
  std::string text = "\"";
  for (const char character : name) {
    if (character == '"' || character == '\\') text += '\\';
    text += static_cast<unsigned char>(character) < ' ' ? '?' : character;
  }
  return text + '"';
}

}  // namespace

Source with_prelude(Backend backend, std::string_view source, const Program::Options& options,
                    bool can_fold) {
  // A compiler skips a byte order mark only at the very start, where the prelude goes.
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (source.substr(0, byte_order_mark.size()) == byte_order_mark) {
    source.remove_prefix(byte_order_mark.size());
  }
  const char* macro = backend == Backend::cuda  ? "GC_CUDA"
                      : backend == Backend::hip ? "GC_HIP"
                                                : "GC_OPENCL";
  const std::string prelude =
      join({"#line 1 \"gpushim prelude\"\n#define ", macro, " 1",
            backend == Backend::opencl ? opencl_dialect : cuda_and_hip_dialect,
            ids(backend, can_fold), id_macros, declare_constants(backend, options), "\n#line 1 ",
            string_literal(options.name), "\n"});
  const auto lines = static_cast<std::size_t>(std::count(prelude.begin(), prelude.end(), '\n'));
  return {join({prelude, source, "\n"}), lines, options};
}

}  // namespace gpushim::compute::detail
