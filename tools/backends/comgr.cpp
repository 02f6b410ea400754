#include <cstring>

#include GPUSHIM_TOOL_HEADER

#include "backend.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {
namespace {

namespace comgr = gpushim::GPUSHIM_TOOL_BINDING;

// The kernel uses the compiler's built-in functions, so that it needs no device library.
constexpr const char* source = R"(
__attribute__((reqd_work_group_size(64, 1, 1)))
kernel void add(global const int* a, global const int* b, global int* sum, unsigned count) {
  unsigned i = __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x();
  if (i < count) sum[i] = a[i] + b[i];
})";
static_assert(VectorAdd::block == 64);

std::string first_of(amd_comgr_data_set_t set, amd_comgr_data_kind_t kind) {
  amd_comgr_data_t data{};
  comgr::check(comgr::amd_comgr_action_data_get_data(set, kind, 0, &data));
  std::size_t size = 0;
  comgr::check(comgr::amd_comgr_get_data(data, &size, nullptr));
  std::string bytes(size, '\0');
  comgr::check(comgr::amd_comgr_get_data(data, &size, bytes.data()));
  return bytes;
}

amd_comgr_data_set_t source_set() {
  amd_comgr_data_t data{};
  comgr::check(comgr::amd_comgr_create_data(AMD_COMGR_DATA_KIND_SOURCE, &data));
  comgr::check(comgr::amd_comgr_set_data(data, std::strlen(source), source));
  comgr::check(comgr::amd_comgr_set_data_name(data, "add.cl"));
  amd_comgr_data_set_t set{};
  comgr::check(comgr::amd_comgr_create_data_set(&set));
  comgr::check(comgr::amd_comgr_data_set_add(set, data));
  return set;
}

std::string compile(const std::string& target) {
  amd_comgr_action_info_t info{};
  comgr::check(comgr::amd_comgr_create_action_info(&info));
  comgr::check(comgr::amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_OPENCL_1_2));
  comgr::check(
      comgr::amd_comgr_action_info_set_isa_name(info, ("amdgcn-amd-amdhsa--" + target).c_str()));
  comgr::check(comgr::amd_comgr_action_info_set_logging(info, true));

  amd_comgr_data_set_t set = source_set();
  for (const amd_comgr_action_kind_t action :
       {AMD_COMGR_ACTION_COMPILE_SOURCE_TO_BC, AMD_COMGR_ACTION_CODEGEN_BC_TO_RELOCATABLE,
        AMD_COMGR_ACTION_LINK_RELOCATABLE_TO_EXECUTABLE}) {
    amd_comgr_data_set_t result{};
    comgr::check(comgr::amd_comgr_create_data_set(&result));
    if (comgr::amd_comgr_do_action(action, info, set, result) != AMD_COMGR_STATUS_SUCCESS) {
      throw std::runtime_error(comgr::name(action) +
                               (" failed\n" + first_of(result, AMD_COMGR_DATA_KIND_LOG)));
    }
    set = result;
  }
  return first_of(set, AMD_COMGR_DATA_KIND_EXECUTABLE);
}

}  // namespace

Operations GPUSHIM_TOOL_OPERATIONS() { return compiler_operations(compile, "hip"); }

}  // namespace gpushim::tool
