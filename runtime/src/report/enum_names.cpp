#include <gpushim/detail/enum_names.hpp>

#include <gpushim/detail/lists.hpp>

namespace gpushim::detail {
namespace {

bool is_same_value(long long in_table, long long value) {
#ifdef _MSC_VER
  // An enumeration is an int there, so an enumerator from 2^31 up is negative.
  if (value < 0 && in_table == static_cast<unsigned>(value)) return true;
#endif
  return in_table == value;
}

// The table's count if no enumerator has the value.
unsigned index_of(const EnumNames& table, long long value) {
  unsigned index = 0;
  while (index < table.count && !is_same_value(table.values[index], value)) ++index;
  return index;
}

const char* name_at(const EnumNames& table, unsigned index) {
  StringList::Iterator name = StringList(table.names).begin();
  for (; index != 0; --index) ++name;
  return *name;
}

}  // namespace

const char* find_name(const EnumNames& table, long long value) noexcept {
  const unsigned index = index_of(table, value);
  return index < table.count ? name_at(table, index) : nullptr;
}

const char* name_of(const EnumNames& table, long long value) noexcept {
  return name_at(table, index_of(table, value));
}

}  // namespace gpushim::detail
