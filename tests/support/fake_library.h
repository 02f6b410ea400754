/* What the functions of fake_library.c return. Most return the ID of their copy of the library plus
   an offset, so that a test can tell which copy and which symbol a call reached. */
#ifndef FAKE_LIBRARY_H
#define FAKE_LIBRARY_H

enum {
  usual_id = 1000, /* -DID=N gives a copy another one. */

  offset_of_nvJitLinkComplete_13_1 = 1,
  offset_of_cuCtxCreate_v2 = 2,
  offset_of_cuStreamSynchronize = 10,
  offset_of_cuStreamSynchronize_ptsz = 11,
  offset_of_hipMemcpyToSymbol = 20,
  offset_of_hipMemcpyToSymbol_spt = 21,
  offset_of_hipDrvGraphAddMemsetNode = 30
};

#endif
