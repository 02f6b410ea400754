#if defined(__cplusplus) && defined(NVRTC_GET_TYPE_NAME)
#if NVRTC_GET_TYPE_NAME
extern "C++" {
#ifndef _MSC_VER
#include <cxxabi.h>
#endif
#include <cstdlib>
#include <string>
#include <typeinfo>

/* A host type's name as source spells it, for nvrtcAddNameExpression. */
GPUSHIM_DETAIL_HIDDEN inline nvrtcResult nvrtcGetTypeName(const std::type_info& type,
                                                          std::string* result) {
#ifdef _MSC_VER
  /* The name is readable already, but for the words that only MSVC knows. */
  const auto replace = [result](const std::string& word, const char* with) {
    for (size_t at = 0; (at = result->find(word, at)) != std::string::npos;)
      result->replace(at, word.size(), with);
  };
  result->assign(type.name());
  replace(" __ptr64", "");
  replace("__cdecl", "");
  replace("__int64", "long long");
#else
  char* readable = abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr);
  if (readable == nullptr) return NVRTC_ERROR_INTERNAL_ERROR;
  result->assign(readable);
  std::free(readable);
#endif
  return NVRTC_SUCCESS;
}

/* typeid drops const and references, but not from a template's argument. */
template <typename>
struct gpushim_detail_named {};

template <typename T>
nvrtcResult nvrtcGetTypeName(std::string* result) {
  const nvrtcResult status = nvrtcGetTypeName(typeid(gpushim_detail_named<T>), result);
  if (status == NVRTC_SUCCESS) result->erase(result->rfind('>')).erase(0, result->find('<') + 1);
  return status;
}
}
#endif
#endif
