#include "abi/promises.hpp"

#include <map>

#include "emit/c_syntax.hpp"

namespace gpushim::test {
namespace {

// The status codes that docs/loading.md promises. They are written here on purpose, and not read
// from the specs, so that a change to a spec cannot break a promise unnoticed. An API that is not
// listed is held to its spec.
const std::map<std::string, std::string> documented_codes{
    {"cuda", "100"},     // CUDA_ERROR_NO_DEVICE
    {"hip", "100"},      // hipErrorNoDevice
    {"cudart", "100"},   // cudaErrorNoDevice
    {"nvml", "9"},       // NVML_ERROR_DRIVER_NOT_LOADED
    {"opencl", "-59"},   // CL_INVALID_OPERATION
    {"nvrtc", "11"},     // NVRTC_ERROR_INTERNAL_ERROR
    {"hiprtc", "11"},    // HIPRTC_ERROR_INTERNAL_ERROR
    {"nvjitlink", "6"},  // NVJITLINK_ERROR_INTERNAL
    {"comgr", "1"}};     // AMD_COMGR_STATUS_ERROR
// The same for the APIs whose other results are held to their specs.
const std::map<std::string, std::string> documented_library_codes{
    {"cublas", "1"},   {"cublaslt", "1"}, {"cufft", "7"},
    {"curand", "203"}, {"cusolver", "1"}, {"cusparse", "1"},
    {"cudnn", "1001"}, {"nccl", "1"},     {"cupti", "15"},
    {"nvvm", "2"},     {"nvfatbin", "1"}, {"cufile", "5001"},
    {"hsa", "4107"},   {"amdsmi", "34"},  {"hipblas", "1"},
    {"hipfft", "7"},   {"rccl", "1"},     {"level_zero", "2013265921"}};
constexpr const char* cl_platform_not_found_khr = "-1001";

std::string no_promise(const std::string& result) {
  return "has no rule for the result " + result + "; add one to tests/abi/promises.cpp";
}

std::string promised_by_docs(const std::string& code, const gen::Declaration& function) {
  const std::string result = gen::declare(function.type.target(), "");
  const auto& parameters = function.type.parameters;
  const bool describes =
      gen::matches_any({"*GetErrorName", "*ErrorString", "*_status_string"}, function.name);
  if (function.name == "clGetPlatformIDs") return cl_platform_not_found_khr;
  if (function.name == "__cudaPushCallConfiguration") return code;
  if (result == "const char *") return describes ? "text" : "empty";
  if (describes) return "0";
  if (gen::matches_any({"*[rR]esult", "*Error_t", "nvmlReturn_t", "cl_int", "amd_comgr_status_t"},
                       result))
    return code;
  if (!parameters.empty() && parameters.back().name == "errcode_ret") return "null " + code;
  const std::map<std::string, std::string> others{{"void", "void"},
                                                  {"int", "-1"},
                                                  {"size_t", "0"},
                                                  {"hipChannelFormatDesc", "zeros"},
                                                  {"struct cudaChannelFormatDesc", "zeros"},
                                                  {"char", "0"},
                                                  {"void **", "null 0"},
                                                  {"void *", "null 0"}};
  return others.contains(result) ? others.at(result) : no_promise(result);
}

// A spec gives a value as a number or as the name of a constant.
std::string number_of(const gen::Binding& binding, const std::string& value) {
  if (value.starts_with('-')) return "-" + number_of(binding, value.substr(1));
  const auto foreign = binding.api.foreign_values.find(value);
  const auto number = foreign != binding.api.foreign_values.end() ? foreign->second.number
                                                                  : binding.index().value_of(value);
  if (value == "{}") return "zeros";
  if (value == "false") return "0";
  if (value == "UINT32_MAX") return std::to_string(UINT32_MAX);
  return number ? std::to_string(*number) : value;
}

std::string promised_by_spec(const gen::Binding& binding, const gen::Declaration& function) {
  const gen::FailureSpec& failure = binding.spec.failure;
  const std::string result = gen::declare(function.type.target(), "");
  const gen::Type& resolved = binding.resolve_result(function.type.target());
  const bool describes = gen::contains(failure.error_strings, function.name);
  const auto documented = documented_library_codes.find(binding.api.name);
  std::string code = documented != documented_library_codes.end()
                         ? documented->second
                         : number_of(binding, failure.no_library);
  if (failure.no_library_by_function.contains(function.name))
    code = number_of(binding, failure.no_library_by_function.at(function.name));
  if (result == "void") return "void";
  if (result == "const char *") return describes ? "text" : "empty";
  if (describes) return number_of(binding, failure.success);
  for (const auto& [glob, value] : failure.value_by_function) {
    if (gen::matches_any({glob}, function.name)) return number_of(binding, value);
  }
  if (result == failure.status) return code;
  if (failure.value_by_type.contains(result))
    return number_of(binding, failure.value_by_type.at(result));
  if (resolved.kind == gen::Type::Kind::pointer) {
    const bool stores_code =
        std::ranges::any_of(function.type.parameters, [&](const gen::Parameter& parameter) {
          return !parameter.name.empty() && parameter.name == failure.status_parameter;
        });
    return "null " + (stores_code ? code : "0");
  }
  if (binding.starts_with_status(resolved)) return "starts with " + code;
  if (resolved.kind == gen::Type::Kind::struct_) return "zeros";
  return failure.value.empty() ? no_promise(result) : number_of(binding, failure.value);
}

}  // namespace

std::string promised_without_library(const gen::Binding& binding,
                                     const gen::Declaration& function) {
  const auto documented = documented_codes.find(binding.api.name);
  return documented != documented_codes.end() ? promised_by_docs(documented->second, function)
                                              : promised_by_spec(binding, function);
}

}  // namespace gpushim::test
