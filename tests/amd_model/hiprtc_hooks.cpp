// The model is preloaded, so that it learns the source of each code object that hipRTC makes.
#include <dlfcn.h>
#include <hip/hiprtc.h>

#include "twins.hpp"

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

namespace {

// Each test compiles a program on the thread that created it.
thread_local std::map<hiprtcProgram, amd_model::Source> sources;

}  // namespace

hiprtcResult hiprtcCreateProgram(hiprtcProgram* prog, const char* src, const char* name,
                                 int numHeaders, const char* const* headers,
                                 const char* const* includeNames) {
  const hiprtcResult result =
      REAL(hiprtcCreateProgram)(prog, src, name, numHeaders, headers, includeNames);
  if (result != HIPRTC_SUCCESS) return result;
  amd_model::Source& source = sources[*prog] = {src, {}, {}};
  for (int index = 0; index < numHeaders; ++index)
    source.headers[includeNames[index]] = headers[index];
  return result;
}

hiprtcResult hiprtcCompileProgram(hiprtcProgram prog, int numOptions, const char* const* options) {
  sources[prog].flags.assign(options, options + numOptions);
  return REAL(hiprtcCompileProgram)(prog, numOptions, options);
}

hiprtcResult hiprtcGetCode(hiprtcProgram prog, char* code) {
  const hiprtcResult result = REAL(hiprtcGetCode)(prog, code);
  if (result == HIPRTC_SUCCESS)
    amd_model::remember_source(amd_model::identity_of_file(code), sources[prog]);
  return result;
}
