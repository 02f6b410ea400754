#include "support/answers.hpp"

#include <catch2/catch_test_macros.hpp>
#include <map>

namespace gpushim::test::answers {

std::string reached(const std::string& symbol, int id) {
  static const std::map<std::string, int> offsets{
      {"cuInit", 0},
      {"hipInit", 0},
      {"nvrtcCompileProgram", 0},
      {"__nvJitLinkComplete_13_1", offset_of_nvJitLinkComplete_13_1},
      {"cuCtxCreate_v2", offset_of_cuCtxCreate_v2},
      {"cuStreamSynchronize", offset_of_cuStreamSynchronize},
      {"cuStreamSynchronize_ptsz", offset_of_cuStreamSynchronize_ptsz},
      {"hipMemcpyToSymbol", offset_of_hipMemcpyToSymbol},
      {"hipMemcpyToSymbol_spt", offset_of_hipMemcpyToSymbol_spt},
      {"hipDrvGraphAddMemsetNode", offset_of_hipDrvGraphAddMemsetNode}};
  if (!offsets.contains(symbol)) FAIL("add " << symbol << " to tests/support/answers.cpp");
  return std::to_string(id + offsets.at(symbol));
}

std::string with_id(int id) { return "-DID=" + std::to_string(id); }

}  // namespace gpushim::test::answers
