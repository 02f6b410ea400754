#include <gpushim/detail/names.hpp>

#include <cstring>

namespace gpushim::detail {

const char* name_of(const Names& table, long long value) noexcept {
  const char* name = table.names;
  for (unsigned index = 0; index < table.count && table.values[index] != value; ++index) {
    name += std::strlen(name) + 1;
  }
  return name;
}

}  // namespace gpushim::detail
