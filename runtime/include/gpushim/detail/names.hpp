// enum_names.hpp, as folders of format 1 know it.
#ifndef GPUSHIM_DETAIL_NAMES_HPP
#define GPUSHIM_DETAIL_NAMES_HPP

#include "enum_names.hpp"

namespace gpushim::detail {
using Names = EnumNames;
}

#endif
