/* compile_and_link ptx|lto CUBIN SOURCE...
 * Compiles each source with NVRTC, links them with nvJitLink for sm_90, and writes the cubin. It
 * prints the path of each library, or else the log of the step that failed. */
#include <gpushim/nvjitlink.h>
#include <gpushim/nvrtc.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char bytes[1 << 20];

static void fail(const char* step, int status, const char* log) {
  fprintf(stderr, "%s returned %d\n%s\n%s%s", step, status, log, gpushim_error(gpushim_lib_nvrtc()),
          gpushim_error(gpushim_lib_nvjitlink()));
  exit(1);
}

#define MUST(call)                            \
  do {                                        \
    const int status = (int)(call);           \
    if (status != 0) fail(#call, status, ""); \
  } while (0)

static nvrtcProgram compile(const char* source, int is_lto) {
  const char* options[] = {"-arch=compute_90", is_lto ? "-dlto" : "-rdc=true"};
  nvrtcProgram program = NULL;
  MUST(nvrtcCreateProgram(&program, source, "kernel.cu", 0, NULL, NULL));
  const nvrtcResult result = nvrtcCompileProgram(program, 2, options);
  MUST(nvrtcGetProgramLog(program, bytes));
  if (result != NVRTC_SUCCESS) fail("nvrtcCompileProgram", (int)result, bytes);
  return program;
}

int main(int argc, char** argv) {
  if (argc < 4) return 2;
  const int is_lto = strcmp(argv[1], "lto") == 0;
  const char* options[] = {"-arch=sm_90", "-lto"};
  nvJitLinkHandle linker = NULL;
  size_t size = 0;
  for (int index = 3; index < argc; ++index) {
    nvrtcProgram program = compile(argv[index], is_lto);
    MUST(is_lto ? nvrtcGetLTOIRSize(program, &size) : nvrtcGetPTXSize(program, &size));
    MUST(size > sizeof bytes);
    MUST(is_lto ? nvrtcGetLTOIR(program, bytes) : nvrtcGetPTX(program, bytes));
    MUST(nvrtcDestroyProgram(&program));
    /* nvJitLink is first called after NVRTC, so that it can be found as NVRTC's sibling. */
    if (linker == NULL) MUST(nvJitLinkCreate(&linker, is_lto ? 2 : 1, options));
    MUST(nvJitLinkAddData(linker, is_lto ? NVJITLINK_INPUT_LTOIR : NVJITLINK_INPUT_PTX, bytes, size,
                          "input"));
  }
  const nvJitLinkResult result = nvJitLinkComplete(linker);
  if (result != NVJITLINK_SUCCESS) {
    MUST(nvJitLinkGetErrorLog(linker, bytes));
    fail("nvJitLinkComplete", (int)result, bytes);
  }
  MUST(nvJitLinkGetLinkedCubinSize(linker, &size));
  MUST(size > sizeof bytes);
  MUST(nvJitLinkGetLinkedCubin(linker, bytes));
  MUST(nvJitLinkDestroy(&linker));
  FILE* file = fopen(argv[2], "wb");
  MUST(file == NULL || fwrite(bytes, 1, size, file) != size || fclose(file) != 0);
  printf("%s\n%s\n", gpushim_path(gpushim_lib_nvrtc()), gpushim_path(gpushim_lib_nvjitlink()));
  return 0;
}
