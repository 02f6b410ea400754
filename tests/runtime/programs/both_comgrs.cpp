// Compiled twice into one program, once for each major of COMGR.
#ifdef OLDER
#include <gpushim/comgr2.hpp>
namespace comgr = gpushim::comgr2;
#else
#include <gpushim/comgr3.hpp>
namespace comgr = gpushim::comgr3;
#endif

#include <cstdio>

void use_older();  // NOLINT(misc-use-internal-linkage): the other build calls it.

namespace {

void use() {
  size_t major = 0;
  size_t minor = 0;
  amd_comgr_action_info_t info{};
  amd_comgr_language_t language = AMD_COMGR_LANGUAGE_NONE;
  comgr::amd_comgr_get_version(&major, &minor);
  comgr::amd_comgr_create_action_info(&info);
  comgr::amd_comgr_action_info_set_language(info, AMD_COMGR_LANGUAGE_HIP);
  comgr::amd_comgr_action_info_get_language(info, &language);
  std::printf("COMGR %zu: %s is %d\n", major, comgr::name(language), language);
}

}  // namespace

#ifdef OLDER
void use_older() { use(); }
#else
int main() {
  use_older();
  use();
}
#endif
