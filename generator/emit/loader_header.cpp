// The loader's functions alone, for a file that uses the vendor's own header.
#include <fmt/format.h>

#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* whole_file = R"(/* {banner} */
#ifndef GPUSHIM_{BINDING}_LOADER_H
#define GPUSHIM_{BINDING}_LOADER_H

#include <gpushim/loader.h>

#ifdef __cplusplus
extern "C" {{
#endif

GPUSHIM_DETAIL_HIDDEN gpushim_library *gpushim_lib_{binding}(void);

#ifdef __cplusplus
}}
#endif

#endif
)";

}  // namespace

std::string emit_loader_header(const Binding& binding) {
  return fmt::format(whole_file, "banner"_a = binding.banner(), "binding"_a = binding.name(),
                     "BINDING"_a = upper(binding.name()));
}

}  // namespace gpushim::gen
