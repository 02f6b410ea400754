// The names that C or OpenCL C has and some back end lacks.
#include "../failure.hpp"
#include "../types.hpp"
#include "library.hpp"

namespace gpushim::compute::detail {
namespace {

using Pairs = std::initializer_list<std::pair<const char*, const char*>>;

void add_macro(Definitions& definitions, const std::string& name, const std::string& rest) {
  definitions.push_back({name, join({"#ifndef ", name, "\n#define ", name, rest, "\n#endif"})});
}

// On OpenCL these are macros, so that the driver tells a parameter's type by its built-in name.
void add_integers(Definitions& definitions, bool is_opencl) {
  const auto add = [&](const std::string& name, const std::string& type,
                       const std::string& opencl) {
    definitions.push_back({name, is_opencl ? join({"#define ", name, " ", opencl})
                                           : join({"typedef ", type, " ", name, ";"})});
  };
  int bits = 8;
  for (const std::string name : {"char", "short", "int", "long"}) {
    const std::string type = bits == 64 ? "long long" : name;
    add(join({"int", bits, "_t"}), "signed " + type, name);
    add(join({"uint", bits, "_t"}), "unsigned " + type, "u" + name);
    if (!is_opencl && bits != 64) add("u" + name, "unsigned " + type, "");
    bits *= 2;
  }
}

// NVRTC has no constant expression for infinity or NaN. It takes 0.f / 0.f to equal itself.
void add_constants(Definitions& definitions) {
  for (const auto& [name, digits] : Pairs{{"M_E", "2.718281828459045235"},
                                          {"M_LN2", "0.693147180559945309"},
                                          {"M_LN10", "2.302585092994045684"},
                                          {"M_LOG2E", "1.442695040888963407"},
                                          {"M_LOG10E", "0.434294481903251828"},
                                          {"M_PI", "3.141592653589793238"},
                                          {"M_PI_2", "1.570796326794896619"},
                                          {"M_PI_4", "0.785398163397448310"},
                                          {"M_1_PI", "0.318309886183790672"},
                                          {"M_2_PI", "0.636619772367581343"},
                                          {"M_SQRT2", "1.414213562373095049"},
                                          {"M_SQRT1_2", "0.707106781186547524"}}) {
    add_macro(definitions, name, join({" ", digits}));
    add_macro(definitions, join({name, "_F"}), join({" ", digits, "f"}));
  }
  for (const auto& [name, value] : Pairs{{"FLT_MAX", "3.402823466e+38f"},
                                         {"FLT_MIN", "1.175494351e-38f"},
                                         {"FLT_EPSILON", "1.192092896e-7f"},
                                         {"DBL_MAX", "1.7976931348623157e+308"},
                                         {"DBL_MIN", "2.2250738585072014e-308"},
                                         {"DBL_EPSILON", "2.220446049250313e-16"},
                                         {"INT_MAX", "2147483647"},
                                         {"INT_MIN", "(-2147483647 - 1)"},
                                         {"UINT_MAX", "4294967295u"},
                                         {"INFINITY", "gc_bit_cast<float>(0x7F800000)"},
                                         {"NAN", "gc_bit_cast<float>(0x7FC00000)"}}) {
    add_macro(definitions, name, join({" ", value}));
  }
}

// OpenCL overloads sqrt, and has no sqrtf. These are functions so that arguments convert as in C.
void add_float_functions(Definitions& definitions) {
  const auto add = [&](std::initializer_list<const char*> names, const char* parameters,
                       const char* arguments) {
    for (const char* name : names) {
      definitions.push_back(
          {join({name, "f"}), join({"gc_inline float ", name, "f(", parameters, ") { return ", name,
                                    "(", arguments, "); }"})});
    }
  };
  add({"acos",  "acosh",  "asin",  "asinh", "atan",  "atanh", "cbrt",   "ceil",  "cos",
       "cosh",  "cospi",  "erf",   "erfc",  "exp",   "exp2",  "exp10",  "expm1", "fabs",
       "floor", "lgamma", "log",   "log2",  "log10", "log1p", "rint",   "round", "rsqrt",
       "sin",   "sinh",   "sinpi", "sqrt",  "tan",   "tanh",  "tgamma", "trunc"},
      "float gc_a", "gc_a");
  add({"atan2", "copysign", "fdim", "fmax", "fmin", "fmod", "hypot", "nextafter", "pow",
       "remainder"},
      "float gc_a, float gc_b", "gc_a, gc_b");
  add({"fma"}, "float gc_a, float gc_b, float gc_c", "gc_a, gc_b, gc_c");
}

// These are templates, so a function of the user's that takes the same types is chosen first.
void add_opencl_functions(Definitions& definitions) {
  definitions.push_back(
      {"gc_same", "template <typename gc_T> struct gc_same { typedef gc_T gc_type; };"});
  const auto add = [&](const char* name, const char* result) {
    definitions.push_back({name, join({"template <typename gc_T> gc_inline gc_T ", name,
                                       "(gc_T gc_a) { return ", result, "; }"})});
  };
  add("sign", "gc_a > 0 ? 1 : gc_a < 0 ? -1 : gc_a == 0 ? gc_a : 0");
  add("popcount", "__popcll((GC_UINT64)gc_a << (64 - 8 * sizeof gc_a))");
  add("clz", "gc_a == 0 ? 8 * sizeof gc_a : __clzll((GC_UINT64)gc_a << (64 - 8 * sizeof gc_a))");
  // The result has the type that arithmetic on all three gives, so an integer truncates nothing.
  for (const auto& [name, result] :
       Pairs{{"clamp", "!(gc_a > gc_b) ? gc_b : gc_a < gc_c ? gc_a : gc_c"},
             {"mad", "gc_a * gc_b + gc_c"},
             {"mix", "gc_a + (gc_b - gc_a) * gc_c"}}) {
    definitions.push_back(
        {name, join({"template <typename gc_A, typename gc_B, typename gc_C> gc_inline auto ", name,
                     "(gc_A gc_a, gc_B gc_b, gc_C gc_c) -> decltype(gc_a + gc_b + gc_c) { return ",
                     result, "; }"})});
  }
  for (const auto& [name, type] :
       Pairs{{"as_int", "int"}, {"as_uint", "unsigned"}, {"as_float", "float"}}) {
    definitions.push_back({name, join({"template <typename gc_T> gc_inline ", type, " ", name,
                                       "(gc_T gc_a) { return gc_bit_cast<", type, ">(gc_a); }"})});
  }
}

// signatures.hpp defines gc_lanes for each vector type that the source names.
constexpr const char* lane_macros = R"(
#define gc_lane_of(gc_V) typename gc_lanes<gc_V>::gc_lane
#define gc_lane_at(gc_v, gc_i) ((gc_lane_of(gc_V)*)&gc_v)[gc_i]
#define gc_each_lane for (int gc_i = 0; gc_i < gc_lanes<gc_V>::gc_count; ++gc_i))";

constexpr const char* vector_literals = R"(
template <typename gc_V> gc_inline gc_V gc_vector(typename gc_same<gc_V>::gc_type gc_v) { return gc_v; }
template <typename gc_V> gc_inline gc_V gc_vector(gc_lane_of(gc_V) gc_a) {
  gc_V gc_v;
  gc_each_lane gc_lane_at(gc_v, gc_i) = gc_a;
  return gc_v;
}
template <typename gc_V, typename... gc_Rest>
gc_inline gc_V gc_vector(gc_lane_of(gc_V) gc_a, gc_lane_of(gc_V) gc_b, gc_Rest... gc_rest) {
  static_assert(2 + sizeof...(gc_rest) == gc_lanes<gc_V>::gc_count,
                "a vector literal needs one number, or one for each lane");
  const gc_lane_of(gc_V) gc_all[] = {gc_a, gc_b, (gc_lane_of(gc_V))gc_rest...};
  gc_V gc_v;
  gc_each_lane gc_lane_at(gc_v, gc_i) = gc_all[gc_i];
  return gc_v;
})";

// AMD's compiler has these already.
constexpr const char* vector_operators = R"(
#ifndef __HIPCC_RTC__
#define gc_operator(gc_op, gc_assign) \
  template <typename gc_V, typename = gc_lane_of(gc_V)> \
  gc_inline gc_V operator gc_op(gc_V gc_a, gc_V gc_b) { \
    gc_each_lane gc_lane_at(gc_a, gc_i) gc_assign gc_lane_at(gc_b, gc_i); \
    return gc_a; \
  } \
  template <typename gc_V> gc_inline gc_V operator gc_op(gc_V gc_a, gc_lane_of(gc_V) gc_b) { \
    return operator gc_op<gc_V, gc_lane_of(gc_V)>(gc_a, gc_vector<gc_V>(gc_b)); \
  } \
  template <typename gc_V> gc_inline gc_V operator gc_op(gc_lane_of(gc_V) gc_a, gc_V gc_b) { \
    return operator gc_op<gc_V, gc_lane_of(gc_V)>(gc_vector<gc_V>(gc_a), gc_b); \
  } \
  template <typename gc_V, typename gc_T, typename = gc_lane_of(gc_V)> \
  gc_inline gc_V& operator gc_assign(gc_V& gc_a, gc_T gc_b) { return gc_a = gc_a gc_op gc_b; }
gc_operator(+, +=) gc_operator(-, -=) gc_operator(*, *=) gc_operator(/, /=)
template <typename gc_V, typename = gc_lane_of(gc_V)> gc_inline gc_V operator-(gc_V gc_a) {
  gc_each_lane gc_lane_at(gc_a, gc_i) = -gc_lane_at(gc_a, gc_i);
  return gc_a;
}
#endif)";

void add_vectors(Definitions& definitions, bool has_operators) {
  definitions.push_back({"gc_lane_of", lane_macros});
  definitions.push_back({"gc_vector", vector_literals});
  // The back end has these names itself. Using one brings the operators.
  std::string vectors;
  for (const auto& [name, type] : builtin_types()) {
    if (is_portable_vector(type)) vectors += join({name, " make_", name, " "});
  }
  if (has_operators) definitions.push_back({vectors, vector_operators});
  definitions.push_back({"gc_dot", R"(
template <typename gc_V> gc_inline gc_lane_of(gc_V) gc_dot(gc_V gc_a, gc_V gc_b) {
  gc_lane_of(gc_V) gc_sum = 0;
  gc_each_lane gc_sum += gc_lane_at(gc_a, gc_i) * gc_lane_at(gc_b, gc_i);
  return gc_sum;
})"});
  definitions.push_back({"dot", R"(
template <typename gc_V> gc_inline gc_lane_of(gc_V) dot(gc_V gc_a, gc_V gc_b) {
  return gc_dot(gc_a, gc_b);
})"});
  definitions.push_back({"length", R"(
template <typename gc_V> gc_inline gc_lane_of(gc_V) length(gc_V gc_a) {
  return sqrt(gc_dot(gc_a, gc_a));
})"});
  definitions.push_back({"normalize", R"(
template <typename gc_V, typename gc_L = gc_lane_of(gc_V)> gc_inline gc_V normalize(gc_V gc_a) {
  const gc_L gc_length = sqrt(gc_dot(gc_a, gc_a));
  if (gc_length != 0) gc_each_lane gc_lane_at(gc_a, gc_i) /= gc_length;
  return gc_a;
})"});
  definitions.push_back({"cross", R"(
template <typename gc_V, typename gc_L = gc_lane_of(gc_V)> gc_inline gc_V cross(gc_V gc_a, gc_V gc_b) {
  gc_V gc_c = gc_vector<gc_V>(gc_L(0));
  gc_c.x = gc_a.y * gc_b.z - gc_a.z * gc_b.y;
  gc_c.y = gc_a.z * gc_b.x - gc_a.x * gc_b.z;
  gc_c.z = gc_a.x * gc_b.y - gc_a.y * gc_b.x;
  return gc_c;
})"});
}

// These are functions so that arguments convert as on CUDA.
void add_vector_makers(Definitions& definitions) {
  for (const auto& [name, type] : builtin_types()) {
    if (!is_portable_vector(type)) continue;
    const std::string lane = name.substr(0, name.size() - 1);
    std::string parameters;
    std::string values;
    for (char index = '0'; index < name.back(); ++index) {
      const std::string value = std::string("gc_") + index;
      parameters += join({index == '0' ? "" : ", ", lane, " ", value});
      values += join({index == '0' ? "" : ", ", value});
    }
    definitions.push_back(
        {"make_" + name, join({"gc_inline ", name, " make_", name, "(", parameters, ") { return (",
                               name, ")(", values, "); }"})});
  }
}

}  // namespace

void add_standard_names(Definitions& definitions, Backend backend, const Survey& survey) {
  add_integers(definitions, backend == Backend::opencl);
  if (backend == Backend::opencl) {
    add_float_functions(definitions);
    add_vector_makers(definitions);
  } else {
    add_constants(definitions);
    add_opencl_functions(definitions);
    add_vectors(definitions, !survey.defines_arithmetic_operators());
  }
}

}  // namespace gpushim::compute::detail
