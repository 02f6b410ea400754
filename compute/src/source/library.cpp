#include "library.hpp"

#include <algorithm>

namespace gpushim::compute::detail {
namespace {

// Every OpenCL compiler has the attribute `overloadable`, because its own functions need it.
void add_overloading(Definitions& definitions, Backend backend) {
  const bool is_opencl = backend == Backend::opencl;
  definitions.push_back(
      {"gc_overload",
       is_opencl ? R"(#define gc_overload static inline __attribute__((overloadable, unused))
#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define gc_if_double(gc_text) gc_text
#else
#define gc_if_double(gc_text)
#endif)"
                 : R"(#define gc_overload gc_inline
#define gc_if_double(gc_text) gc_text)"});
  if (is_opencl) return;
  definitions.push_back({"gc_bit_cast", R"(
template <typename gc_To, typename gc_From> gc_inline gc_To gc_bit_cast(gc_From gc_v) {
  static_assert(sizeof(gc_To) == sizeof(gc_From), "the two types must have the same size");
  union { gc_From gc_from; gc_To gc_to; } gc_both = {gc_v};
  return gc_both.gc_to;
})"});
}

}  // namespace

std::string library_for(Backend backend, const Survey& survey, bool has_standard_names,
                        bool has_vector_literals) {
  if (!survey.is_portable()) return "";
  Definitions definitions;
  add_overloading(definitions, backend);
  add_standard_names(definitions, backend, survey);
  add_cooperation(definitions, backend);
  add_data_types(definitions);

  std::set<std::string, std::less<>> needed;
  if (has_vector_literals) needed.insert("gc_vector");
  const auto is_wanted = [&](const std::string& name) {
    if (name.rfind("gc_", 0) == 0) return needed.count(name) != 0;
    return (has_standard_names || name.rfind("GC_", 0) == 0) && survey.may_use(name) &&
           !survey.defines(name);
  };
  std::string text;
  for (auto definition = definitions.rbegin(); definition != definitions.rend(); ++definition) {
    const Tokens names(definition->names);
    std::size_t index = 0;
    while (index < names.size() && !is_wanted(std::string(names[index].text))) ++index;
    if (index == names.size()) continue;
    text.insert(0, definition->text + '\n');
    const Tokens tokens(definition->text);
    for (index = 0; index < tokens.size(); ++index) needed.emplace(tokens[index].text);
  }
  return text;
}

}  // namespace gpushim::compute::detail
