#include "scan/layout.hpp"

#include <climits>

#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

constexpr std::int64_t largest_pack = 16;

Layout plain_layout(CXCursor tag) {
  const CXType type = clang_getCursorType(tag);
  return {clang_Type_getSizeOf(type), clang_Type_getAlignOf(type),
          has_attribute(tag, CXCursor_AlignedAttr), has_attribute(tag, CXCursor_PackedAttr), 0};
}

// libclang shows #pragma pack only as an attribute that has no source location.
bool is_under_pack_pragma(CXCursor record) {
  return clang_Cursor_hasAttrs(record) != 0 &&
         std::ranges::any_of(children_of(record, CXCursor_UnexposedAttr), [](CXCursor attribute) {
           return offset_of(clang_getCursorLocation(attribute)).file == nullptr;
         });
}

// libclang does not give an attribute's value. Any alignment that reproduces the layout will do.
std::int64_t alignment_that_explains(std::int64_t bit_offset, std::int64_t record_alignment) {
  std::int64_t alignment = record_alignment;
  while (bit_offset / CHAR_BIT % alignment != 0) alignment /= 2;
  return alignment;
}

std::int64_t natural_alignment(CXCursor field) {
  CXType type = clang_getCursorType(field);
  if (type.kind == CXType_IncompleteArray) type = clang_getArrayElementType(type);
  return clang_Type_getAlignOf(type);
}

// Returns the smallest size in bytes, not below `smallest`, that holds all the values.
std::int64_t size_for(const std::vector<Enumerator>& entries, std::int64_t smallest) {
  const auto [least, most] = std::ranges::minmax(entries, {}, &Enumerator::value);
  if (least.is_unsigned) return sizeof(std::int64_t);
  std::int64_t size = smallest;
  for (; size < std::int64_t{sizeof(std::int64_t)}; size *= 2) {
    const std::int64_t half = std::int64_t{1} << ((size * CHAR_BIT) - 1);
    if (least.value < 0 ? least.value >= -half && most.value < half : most.value < 2 * half) break;
  }
  return size;
}

bool holds_an_empty_record(CXType type) {
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_ConstantArray) return holds_an_empty_record(clang_getElementType(type));
  if (type.kind != CXType_Record) return false;
  bool found = clang_Type_getSizeOf(type) == 0;
  clang_Type_visitFields(
      type,
      [](CXCursor field, CXClientData result) {
        if (!holds_an_empty_record(clang_getCursorType(field))) return CXVisit_Continue;
        *static_cast<bool*>(result) = true;
        return CXVisit_Break;
      },
      &found);
  return found;
}

}  // namespace

void read_layout(CXCursor record, const Cursors& fields, Type& type) {
  Layout layout = plain_layout(record);
  if (is_under_pack_pragma(record)) layout.pack = largest_pack;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const CXCursor cursor = fields[index];
    Field& field = type.fields.at(index);
    field.bit_offset = clang_Cursor_getOffsetOfField(cursor);
    field.packed = has_attribute(cursor, CXCursor_PackedAttr);
    if (clang_Cursor_isBitField(cursor) != 0) field.bit_width = clang_getFieldDeclBitWidth(cursor);
    const std::int64_t explained = alignment_that_explains(field.bit_offset, layout.alignment);
    if (has_attribute(cursor, CXCursor_AlignedAttr)) field.alignment = explained;
    // If the pragma has lowered a field's alignment, its value is at most the lowered alignment.
    const std::int64_t allowed = field.bit_width ? layout.alignment : explained;
    const bool counts = field.bit_width ? !field.name.empty() : !layout.packed && !field.packed;
    if (counts && natural_alignment(cursor) > allowed) layout.pack = std::min(layout.pack, allowed);
  }
  type.layout = layout;
}

void read_enumeration(CXCursor definition, Type& type) {
  if (clang_EnumDecl_isScoped(definition) != 0) throw Unsupported("a scoped enum");
  const bool without_sign = is_unsigned(clang_getEnumDeclIntegerType(definition));
  for (const CXCursor constant : children_of(definition, CXCursor_EnumConstantDecl)) {
    const std::int64_t value =
        without_sign ? static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(constant))
                     : clang_getEnumConstantDeclValue(constant);
    type.enumerators.push_back({name_of(constant), value, without_sign && value < 0});
  }
  Layout layout = plain_layout(definition);
  layout.packed = layout.size < std::int64_t{sizeof(int)};
  if (type.enumerators.empty() ||
      layout.size != size_for(type.enumerators, layout.packed ? 1 : sizeof(int))) {
    throw Unsupported("an enum whose size does not follow from its values");
  }
  type.layout = layout;
}

bool is_unsigned(CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind >= CXType_Char_U && kind <= CXType_UInt128;
}

std::string fault_in_passing(CXType type) {
  constexpr long long widest_baseline_vector = 16;
  if (type.kind == CXType_Vector && clang_Type_getSizeOf(type) > widest_baseline_vector)
    return "a vector argument whose registers depend on the compiler's flags";
  if (type.kind != CXType_Record) return "";
  if (clang_Type_getSizeOf(type) < 0)
    return "a value of the incomplete " + take(clang_getTypeSpelling(type));
  return holds_an_empty_record(type) ? "a value with an empty record, which has a size in C++" : "";
}

}  // namespace gpushim::gen
