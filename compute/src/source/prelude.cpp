#include "prelude.hpp"

#include "../failure.hpp"
#include "../signatures.hpp"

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
#define gc_inline __device__ __forceinline__
#define gc_axis(gc_v, gc_d, gc_else) \
  ((gc_d) == 0 ? gc_v.x : (gc_d) == 1 ? gc_v.y : (gc_d) == 2 ? gc_v.z : gc_else)
#define gc_native_groups(gc_d) gc_axis(gridDim, gc_d, 1u)
#define gc_native_group(gc_d) gc_axis(blockIdx, gc_d, 0u)
#define gc_native_items(gc_d) gc_axis(blockDim, gc_d, 1u)
#define gc_native_item(gc_d) gc_axis(threadIdx, gc_d, 0u)
#define gc_native_id(gc_d) ((gc_d) == 0 ? (GC_UINT64)blockIdx.x * blockDim.x + threadIdx.x \
  : gc_native_group(gc_d) * gc_native_items(gc_d) + gc_native_item(gc_d))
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
#define gc_inline static inline
#define gc_native_groups(gc_d) ((gc_d) < 3 ? get_num_groups(gc_d) : 1)
#define gc_native_group(gc_d) ((gc_d) < 3 ? get_group_id(gc_d) : 0)
#define gc_native_items(gc_d) ((gc_d) < 3 ? get_local_size(gc_d) : 1)
#define gc_native_item(gc_d) ((gc_d) < 3 ? get_local_id(gc_d) : 0)
#define gc_native_id(gc_d) ((gc_d) < 3 ? get_global_id(gc_d) : 0)
#ifdef gc_local_memory_limit
#define gc_check_local_memory(gc_size) \
  _Static_assert(gc_size <= gc_local_memory_limit, "this is more local memory than the device has");
#else
#define gc_check_local_memory(gc_size)
#endif
)";

// In the next three texts, with_symbols() turns SYMBOL(prefix) into that prefix and the kernel's
// name.
constexpr const char* cuda_and_hip_kernels = R"(
#define GC_KERNEL(gc_name, ...) \
  gc_describe(SYMBOL(gc_signature_), void(int, ##__VA_ARGS__)) \
  extern "C" __global__ void SYMBOL(gc_kernel_)(const gc_grid_t gc_grid, ##__VA_ARGS__)
#define GC_BOUNDED_KERNEL(gc_name, gc_items, ...) \
  gc_describe(SYMBOL(gc_signature_), void(int, ##__VA_ARGS__)) \
  extern "C" __global__ void __launch_bounds__(gc_items) \
  SYMBOL(gc_kernel_)(const gc_grid_t gc_grid, ##__VA_ARGS__)
)";

// rewrite.hpp writes these in place of GC_KERNEL and GC_BOUNDED_KERNEL.
constexpr const char* opencl_heads = R"(
#define gc_head(gc_name) __kernel void SYMBOL(gc_kernel_)
#define gc_bounded_head(gc_name, gc_items) gc_bound(SYMBOL(gc_bound_), gc_items) \
  __kernel void SYMBOL(gc_kernel_)
#define gc_bound(gc_symbol, gc_items) \
  __kernel __attribute__((reqd_work_group_size(gc_items, 1, 1))) void gc_symbol(int gc_unused) {}
#define gc_offsets(gc_name) SYMBOL(gc_offsets_gc_kernel_)
#define gc_add_offsets(gc_name) SYMBOL(gc_add_offsets_gc_kernel_)
)";

// For the kernels that cannot be rewritten. Most compilers have variadic macros as an extension.
constexpr const char* opencl_kernels = R"(
#define GC_KERNEL(gc_name, ...) __kernel void SYMBOL(gc_kernel_)( \
  const gc_grid_t gc_grid, ##__VA_ARGS__ gc_dynamic_parameter gc_constants)
#define GC_BOUNDED_KERNEL(gc_name, gc_items, ...) gc_bound(SYMBOL(gc_bound_), gc_items) \
  __kernel void SYMBOL(gc_kernel_)( \
  const gc_grid_t gc_grid, ##__VA_ARGS__ gc_dynamic_parameter gc_constants)
)";

// gc_inside and gc_inside_line give the same answer. The second branches on the launch's rank,
// which makes it the faster in one dimension and the slower in more. gc_grid_t is a macro here
// because PoCL is slow to set an argument whose type is a typedef.
constexpr const char* opencl_plain_grid = R"(
#define gc_grid_t uint4
#define gc_plain_size(gc_d) ((gc_d) == 0 ? (*gc_g).x : (gc_d) == 1 ? (*gc_g).y : (*gc_g).z)
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  return ((uint)get_global_id(0) < (*gc_g).x) & ((uint)get_global_id(1) < (*gc_g).y) &
         ((uint)get_global_id(2) < (*gc_g).z);
}
gc_inline int gc_inside_line(const gc_grid_t* gc_g) {
  if (get_work_dim() == 1) return get_global_id(0) < (*gc_g).x;
  return (get_global_id(0) < (*gc_g).x) & (get_global_id(1) < (*gc_g).y) &
         (get_global_id(2) < (*gc_g).z);
}
)";

constexpr const char* cuda_and_hip_plain_grid = R"(
struct gc_grid_t { GC_UINT64 gc_x; unsigned gc_y, gc_z, gc_rank; };
#define gc_plain_size(gc_d) ((gc_d) == 0 ? gc_g->gc_x : (gc_d) == 1 ? gc_g->gc_y : gc_g->gc_z)
#define gc_within_y_and_z() \
  (((unsigned)gc_native_id(1) < gc_g->gc_y) & ((unsigned)gc_native_id(2) < gc_g->gc_z))
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  return (gc_native_id(0) < gc_g->gc_x) & gc_within_y_and_z();
}
gc_inline int gc_inside_line(const gc_grid_t* gc_g) {
  return gc_native_id(0) < gc_g->gc_x &&
         (__builtin_expect(gc_g->gc_rank == 1, 1) || gc_within_y_and_z());
}
)";

constexpr const char* plain_ids = R"(
gc_inline GC_UINT64 gc_global_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_d < 3 ? gc_plain_size(gc_d) : 1;
}
gc_inline unsigned gc_local_size(const gc_grid_t* gc_g, unsigned gc_d) {
  return (unsigned)gc_native_items(gc_d);
}
gc_inline GC_UINT64 gc_group_count(const gc_grid_t* gc_g, unsigned gc_d) {
  return gc_native_groups(gc_d);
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
)";

// With a constant dimension the loops unroll, so the compiler does not copy the grid to scratch
// memory. gc_inside uses & because with the branches of &&, Intel's CPU compiler moves a later load
// of local memory above the store that it depends on.
constexpr const char* folded_ids = R"(
typedef struct {
  GC_UINT64 gc_size[8];
  GC_UINT64 gc_first_group;
  unsigned short gc_local[8];
  unsigned gc_folded_items;
  unsigned gc_rank;
} gc_grid_t;
#define gc_flat_item() (unsigned)(gc_native_item(0) + gc_native_items(0) * \
  (gc_native_item(1) + gc_native_items(1) * gc_native_item(2)))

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
  return gc_flat_item() / gc_below % gc_local_size(gc_g, gc_d);
}
gc_inline GC_UINT64 gc_global_id(const gc_grid_t* gc_g, unsigned gc_d) {
  if (gc_is_plain(gc_g)) return gc_native_id(gc_d);
  return gc_group_id(gc_g, gc_d) * gc_local_size(gc_g, gc_d) + gc_local_id(gc_g, gc_d);
}
#define gc_inside_line gc_inside
#define gc_within(gc_d) (gc_global_id(gc_g, gc_d) < gc_g->gc_size[gc_d])
gc_inline int gc_inside(const gc_grid_t* gc_g) {
  if (gc_is_plain(gc_g)) return gc_within(0) & gc_within(1) & gc_within(2);
  return (gc_flat_item() < gc_g->gc_folded_items) &
         gc_within(0) & gc_within(1) & gc_within(2) & gc_within(3) &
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
#define gc_is_inside_line() gc_inside_line(&gc_grid)
)";

// Pasting a name at once keeps it from being expanded. That is right unless the user's own macro
// gives the name: a compiler may have a macro called `mix`, and a kernel can be called that too.
std::string with_symbols(std::string text, const Survey& survey) {
  constexpr std::string_view marker = "SYMBOL(";
  for (std::size_t at = text.find(marker); at != std::string::npos; at = text.find(marker)) {
    const std::size_t end = text.find(')', at);
    const std::string prefix = text.substr(at + marker.size(), end - at - marker.size());
    text.replace(at, end + 1 - at,
                 survey.names_a_kernel_by_macro() ? "gc_paste(" + prefix + ", gc_name)"
                                                  : prefix + "##gc_name");
  }
  return "#define gc_paste(gc_a, gc_b) gc_a##gc_b" + text;
}

std::string ids_text(bool is_opencl, const Survey& survey, Ids ids) {
  const std::string macros = join({id_macros, "#define GC_INSIDE() gc_inside",
                                   survey.reads_other_dimensions() ? "" : "_line", "(&gc_grid)\n"});
  if (ids == Ids::plain) {
    return join({is_opencl ? opencl_plain_grid : cuda_and_hip_plain_grid, plain_ids, macros});
  }
  return join({"\n#define gc_is_plain(gc_g) ",
               ids == Ids::both ? "__builtin_expect((gc_g)->gc_folded_items == 0, 1)" : "0",
               folded_ids, macros});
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

std::string declaration_of(const Constant& constant, const std::string& name) {
  return join(
      {type_of(constant), " ", name, "[", constant.bytes.size() / constant.element_size, "]"});
}

std::string cuda_and_hip_constants(const Program::Options& options) {
  std::string text;
  for (const auto& [name, constant] : options.constants) {
    text += join({"__constant__ ", declaration_of(constant, name), ";\n"});
  }
  return text;
}

// In OpenCL the host cannot write to a program's constants, so each array is a parameter, and thus
// a pointer. rewrite.hpp mends `sizeof name`. Where a macro hides that, the pragma refuses it.
std::string opencl_constants(const Program::Options& options) {
  std::string text = "#define gc_constants" + constant_parameters(options, {}) + '\n';
  if (options.constants.empty()) return text;
  text += "#pragma clang diagnostic error \"-Wsizeof-array-argument\"\n";
  for (const auto& [name, constant] : options.constants) {
    text += join({"#define gc_sizeof_", name,
                  "(gc_v) (__builtin_types_compatible_p(__typeof__(gc_v), __constant ",
                  type_of(constant), "*) ? (size_t)", constant.bytes.size(),
                  " : sizeof(__typeof__(gc_v)))\n"});
  }
  return text;
}

}  // namespace

std::string core_prelude(Backend backend, const Survey& survey, const Program::Options& options,
                         Ids ids) {
  if (backend != Backend::opencl) {
    return join({backend == Backend::cuda ? "#define GC_CUDA 1" : "#define GC_HIP 1",
                 cuda_and_hip_dialect, signature_templates(survey),
                 with_symbols(cuda_and_hip_kernels, survey), ids_text(false, survey, ids),
                 cuda_and_hip_constants(options)});
  }
  const std::string kernels =
      join({opencl_heads, survey.needs_kernel_macros() ? opencl_kernels : ""});
  return join({"#define GC_OPENCL 1", opencl_dialect, with_symbols(kernels, survey),
               "#define gc_dynamic_parameter",
               survey.may_use("GC_SHARED_DYNAMIC") ? " , __local uint4* gc_dynamic" : "",
               ids_text(true, survey, ids), opencl_constants(options)});
}

std::string constant_parameters(const Program::Options& options,
                                const std::set<std::string_view>& taken) {
  std::string text;
  for (const auto& [name, constant] : options.constants) {
    text += " , __constant " +
            declaration_of(constant, taken.count(name) == 0 ? name : "gc_hidden_" + name);
  }
  return text;
}

bool takes_offset(const Parameter& parameter) {
  return parameter.kind == Parameter::Kind::buffer && !parameter.name.empty() &&
         parameter.type_name.rfind("image", 0) != 0;
}

std::string offset_macros(const std::string& symbol, const std::vector<Parameter>& parameters) {
  std::string offsets = "#define gc_offsets_" + symbol;
  std::string statements = "#define gc_add_offsets_" + symbol;
  for (const Parameter& parameter : parameters) {
    if (!takes_offset(parameter)) continue;
    offsets += " , ulong gc_offset_" + parameter.name;
    // The cast also serves a pointer that was declared const.
    statements += join({" *(", parameter.is_constant_memory ? "__constant" : "__global",
                        " char**)&", parameter.name, " += gc_offset_", parameter.name, ";"});
  }
  return join({offsets, "\n", statements, "\n"});
}

}  // namespace gpushim::compute::detail
