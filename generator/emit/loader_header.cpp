// The loader's functions alone, for a file that uses the vendor's own header.
#include <fmt/format.h>

#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* loader_header_file = R"(/* {banner} */
#ifndef GPUSHIM_{BINDING}_LOADER_H
#define GPUSHIM_{BINDING}_LOADER_H

#include <gpushim/loader.h>
{vendor_check}
#ifdef __cplusplus
extern "C" {{
#endif

GPUSHIM_DETAIL_PUBLIC gpushim_library *gpushim_lib_{binding}(void);
{link_check}{forwards}
#ifdef __cplusplus
}}
#endif

#endif
)";

constexpr const char* vendor_check = R"(
#if {is_shown} && !defined(GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API})
#if ({major_expression}) != {major}
#error "gpushim: the {title} header that came first is not of major {major}. Use the binding of its major."
#elif defined(GPUSHIM_{API}_SHIM) && GPUSHIM_{API}_SHIM != {major}
#error "gpushim: this file has the {title} header of major {major}, but the program links another major's shim."
#endif
#endif
)";

constexpr const char* link_check = R"(
/* Another major's shim has the same symbols with another ABI. This keeps it from serving this file. */
#if !defined(GPUSHIM_DETAIL_IN_SDK) && !defined(GPUSHIM_SHARED)
GPUSHIM_DETAIL_HIDDEN extern const char gpushim_lib_{binding}_mark;
GPUSHIM_DETAIL_KEPT static const char *const gpushim_detail_needs_{binding} = &gpushim_lib_{binding}_mark;
#endif
)";

}  // namespace

std::string emit_loader_header(const Binding& binding) {
  const VersionSource& version = binding.spec.version;
  Strings macros;
  for (const std::string& macro :
       version.chosen_by_user ? std::set<std::string>{} : identifiers_in(version.major)) {
    macros.push_back("defined(" + macro + ")");
  }
  // For the macros of override.h, which must find the slot behind an inline function.
  std::string forwards;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.kind == Declaration::Kind::forwarder)
      forwards +=
          fmt::format("#undef GPUSHIM_DETAIL_MEANS_{0}\n#define GPUSHIM_DETAIL_MEANS_{0} ~, {1}\n",
                      declaration.name, declaration.text);
  }
  const std::string vendor =
      fmt::format(vendor_check, "is_shown"_a = join(macros, " && "),
                  "API"_a = upper(binding.api.name), "major_expression"_a = version.major,
                  "major"_a = binding.api.version.major, "title"_a = escape(binding.spec.title));
  return fmt::format(loader_header_file, "banner"_a = binding.banner(),
                     "binding"_a = binding.name(), "BINDING"_a = upper(binding.name()),
                     "vendor_check"_a = macros.empty() ? "" : vendor, "forwards"_a = forwards,
                     "link_check"_a = binding.differing().empty()
                                          ? ""
                                          : fmt::format(link_check, "binding"_a = binding.name()));
}

}  // namespace gpushim::gen
