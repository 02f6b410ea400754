#include "scan/types.hpp"

#include <fmt/core.h>
#include <climits>

#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

const char* builtin_name(CXTypeKind kind) {
  static const std::map<CXTypeKind, const char*> names{{CXType_Void, "void"},
                                                       {CXType_Bool, "bool"},
                                                       {CXType_Char_S, "char"},
                                                       {CXType_Char_U, "char"},
                                                       {CXType_SChar, "signed char"},
                                                       {CXType_UChar, "unsigned char"},
                                                       {CXType_WChar, "wchar_t"},
                                                       {CXType_Char16, "char16_t"},
                                                       {CXType_Char32, "char32_t"},
                                                       {CXType_Short, "short"},
                                                       {CXType_UShort, "unsigned short"},
                                                       {CXType_Int, "int"},
                                                       {CXType_UInt, "unsigned int"},
                                                       {CXType_Long, "long"},
                                                       {CXType_ULong, "unsigned long"},
                                                       {CXType_LongLong, "long long"},
                                                       {CXType_ULongLong, "unsigned long long"},
                                                       {CXType_Float, "float"},
                                                       {CXType_Double, "double"},
                                                       {CXType_LongDouble, "long double"}};
  const auto found = names.find(kind);
  return found != names.end() ? found->second : nullptr;
}

Type named(std::string name) {
  Type type;
  type.name = std::move(name);
  return type;
}

Type around(Type::Kind kind, Type inner, std::optional<std::int64_t> length = std::nullopt) {
  Type type;
  type.kind = kind;
  type.inner.push_back(std::move(inner));
  type.length = length;
  return type;
}

CXType declared_type(CXCursor declarator) {
  return declarator.kind == CXCursor_TypedefDecl ? clang_getTypedefDeclUnderlyingType(declarator)
                                                 : clang_getCursorType(declarator);
}

bool is_unsigned(CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind >= CXType_Char_U && kind <= CXType_UInt128;
}

// libclang's spelling of an unnamed tag changes between its versions, and can hold a path.
Type tag_alone(CXCursor tag) {
  Type type;
  type.kind = tag.kind == CXCursor_EnumDecl    ? Type::Kind::enum_
              : tag.kind == CXCursor_UnionDecl ? Type::Kind::union_
                                               : Type::Kind::struct_;
  const CXSourceLocation start = clang_getRangeStart(clang_getCursorExtent(tag));
  if (clang_equalLocations(start, clang_getCursorLocation(tag)) == 0) type.name = name_of(tag);
  return type;
}

std::string default_value(CXCursor parameter) {
  const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(parameter);
  if (clang_Cursor_isNull(initialiser) != 0) return "";
  const CXCursor bare = bare_expression(initialiser);
  const CXType type = clang_getCanonicalType(clang_getCursorType(parameter));
  if (clang_getCursorReferenced(bare).kind == CXCursor_EnumConstantDecl) return name_of(bare);
  if (type.kind == CXType_Pointer) {
    if (bare.kind == CXCursor_GNUNullExpr || bare.kind == CXCursor_CXXNullPtrLiteralExpr ||
        integer_value(bare) == 0) {
      return "nullptr";
    }
    const auto handle = bare.kind == CXCursor_CStyleCastExpr
                            ? integer_value(children_of(bare).back())
                            : std::nullopt;
    if (handle) {
      return fmt::format("({}){}", take(clang_getTypeSpelling(clang_getCursorType(bare))), *handle);
    }
  } else if (const auto value = integer_value(initialiser); value && type.kind != CXType_Enum) {
    return is_unsigned(type) ? fmt::format("{}U", static_cast<std::uint64_t>(*value))
                             : std::to_string(*value);
  }
  throw Unsupported("the default value of " + name_of(parameter));
}

void read_enumerators(CXCursor tag, Type& type) {
  const CXType integer = clang_getEnumDeclIntegerType(tag);
  if (clang_Type_getSizeOf(integer) != sizeof(int) || clang_EnumDecl_isScoped(tag) != 0) {
    throw Unsupported("an enum that is scoped or is not the size of int");
  }
  for (const CXCursor constant : children_of(tag, CXCursor_EnumConstantDecl)) {
    type.enumerators.push_back(
        {name_of(constant),
         is_unsigned(integer)
             ? static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(constant))
             : clang_getEnumConstantDeclValue(constant)});
  }
}

// Unlike a record's children, these include its anonymous members.
Cursors fields_of(CXCursor record) {
  Cursors fields;
  clang_Type_visitFields(
      clang_getCursorType(record),
      [](CXCursor field, CXClientData list) {
        static_cast<Cursors*>(list)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

// libclang does not give an attribute's value. Any alignment that reproduces the layout will do.
std::int64_t alignment_that_explains(std::int64_t offset, std::int64_t record_alignment) {
  std::int64_t alignment = record_alignment;
  while (offset % alignment != 0) alignment /= 2;
  return alignment;
}

}  // namespace

bool is_tag(CXCursor cursor) {
  return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl ||
         cursor.kind == CXCursor_EnumDecl;
}

bool is_built_on(CXCursor declarator, CXCursor tag) {
  CXType type = declared_type(declarator);
  for (;;) {
    CXType inner = clang_getPointeeType(type);
    if (inner.kind == CXType_Invalid) inner = clang_getArrayElementType(type);
    if (inner.kind == CXType_Invalid) return same(clang_getTypeDeclaration(type), tag);
    type = inner;
  }
}

bool asks_for_alignment(CXCursor cursor) {
  return clang_Cursor_hasAttrs(cursor) != 0 && !children_of(cursor, CXCursor_AlignedAttr).empty();
}

Type TypeReader::read_declarator(CXCursor declarator, CXCursor tag) {
  const Cursors parameters = children_of(declarator, CXCursor_ParmDecl);
  Declarator state{{parameters.begin(), parameters.end()}, tag};
  Type type = read(declared_type(declarator), state);
  if (declarator.kind == CXCursor_TypedefDecl) remember_typedef(declarator, type);
  return type;
}

void TypeReader::remember_typedef(CXCursor declarator, const Type& type) {
  const std::string name = name_of(declarator);
  if (type.is_tag() && !type.is_const && (type.name.empty() || type.name == name)) {
    tag_names_.emplace_back(clang_getTypeDeclaration(declared_type(declarator)), name);
  }
}

Type TypeReader::read(CXType type, Declarator& declarator) {
  Type result = read_unqualified(type, declarator);
  result.is_const = result.is_const || clang_isConstQualifiedType(type) != 0;
  result.is_volatile = result.is_volatile || clang_isVolatileQualifiedType(type) != 0;
  return result;
}

Type TypeReader::read_unqualified(CXType type, Declarator& declarator) {
  if (const char* name = builtin_name(type.kind)) return named(name);
  switch (type.kind) {
    case CXType_Elaborated:
      return read(clang_Type_getNamedType(type), declarator);
    case CXType_Typedef:
      return named(name_of(clang_getTypeDeclaration(type)));
    case CXType_Pointer:
      return around(Type::Kind::pointer, read(clang_getPointeeType(type), declarator));
    case CXType_ConstantArray:
      return around(Type::Kind::array, read(clang_getArrayElementType(type), declarator),
                    clang_getArraySize(type));
    case CXType_IncompleteArray:
      return around(Type::Kind::array, read(clang_getArrayElementType(type), declarator));
    case CXType_Vector:
      return around(Type::Kind::vector, read(clang_getElementType(type), declarator),
                    clang_Type_getSizeOf(type));
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
      return read_function(type, declarator);
    case CXType_Record:
    case CXType_Enum: {
      const CXCursor tag = clang_getTypeDeclaration(type);
      if (!is_tag(tag) || clang_Type_getNumTemplateArguments(type) > 0) break;
      if (!same(tag, declarator.tag)) return refer_to_tag(tag);
      return read_tag(std::exchange(declarator.tag, clang_getNullCursor()));
    }
    default:
      if (const CXType plain = clang_Type_getModifiedType(type); plain.kind != CXType_Invalid) {
        if (clang_equalTypes(clang_getCanonicalType(plain), clang_getCanonicalType(type)) == 0)
          break;
        return read(plain, declarator);
      }
  }
  throw Unsupported("the type " + take(clang_getTypeSpelling(type)));
}

Type TypeReader::read_function(CXType type, Declarator& declarator) {
  if (clang_getFunctionTypeCallingConv(type) != CXCallingConv_C) {
    throw Unsupported("a calling convention other than the platform's");
  }
  // The result first: where it is a function pointer, its parameters precede ours.
  Type function = around(Type::Kind::function, read(clang_getResultType(type), declarator));
  function.variadic = type.kind == CXType_FunctionProto && clang_isFunctionTypeVariadic(type) != 0;
  for (int index = 0; index < clang_getNumArgTypes(type); ++index) {
    if (declarator.parameters.empty()) {
      function.parameters.push_back(
          {"", read(clang_getArgType(type, static_cast<unsigned>(index)), declarator), ""});
      continue;
    }
    const CXCursor parameter = declarator.parameters.front();
    declarator.parameters.pop_front();
    function.parameters.push_back(
        {name_of(parameter), read_declarator(parameter), default_value(parameter)});
  }
  return function;
}

// C and C++ see `struct X` and its typedef `X` differently. One spelling keeps the views equal.
Type TypeReader::refer_to_tag(CXCursor tag) {
  for (const auto& [known, name] : tag_names_) {
    if (same(known, tag)) return named(name);
  }
  Type type = tag_alone(tag);
  if (!type.name.empty()) return type;
  if (type.kind == Type::Kind::enum_) throw Unsupported("a second use of an unnamed enum");
  return read_tag(tag);
}

Type TypeReader::read_tag(CXCursor tag) {
  Type type = tag_alone(tag);
  if (clang_isCursorDefinition(tag) == 0) return type;
  const CXType defined = clang_getCursorType(tag);
  type.layout = {clang_Type_getSizeOf(defined), clang_Type_getAlignOf(defined),
                 asks_for_alignment(tag)};
  if (type.kind == Type::Kind::enum_) {
    read_enumerators(tag, type);
  } else {
    read_fields(tag, type);
  }
  return type;
}

void TypeReader::read_fields(CXCursor record, Type& type) {
  Cursors inner_tags;
  for (const CXCursor child : children_of(record)) {
    if (is_tag(child)) {
      if (clang_isCursorDefinition(child) != 0) inner_tags.push_back(child);
    } else if (child.kind == CXCursor_Constructor || child.kind == CXCursor_CXXMethod) {
      records_with_members_.push_back(type.name);
    } else if (child.kind != CXCursor_FieldDecl && clang_isAttribute(child.kind) == 0) {
      throw Unsupported("a member of kind " + take(clang_getCursorKindSpelling(child.kind)));
    }
  }
  const std::int64_t record_alignment = clang_Type_getAlignOf(clang_getCursorType(record));
  for (const CXCursor cursor : fields_of(record)) {
    CXCursor tag = clang_getNullCursor();
    if (!inner_tags.empty() && is_built_on(cursor, inner_tags.front())) {
      tag = inner_tags.front();
      inner_tags.erase(inner_tags.begin());
    }
    Field field;
    if (clang_Cursor_isAnonymousRecordDecl(tag) == 0) field.name = name_of(cursor);
    field.type = read_declarator(cursor, tag);
    field.bit_offset = clang_Cursor_getOffsetOfField(cursor);
    if (clang_Cursor_isBitField(cursor) != 0) field.bit_width = clang_getFieldDeclBitWidth(cursor);
    const std::int64_t explained =
        alignment_that_explains(field.bit_offset / CHAR_BIT, record_alignment);
    if (asks_for_alignment(cursor)) field.alignment = explained;
    if (!field.bit_width && explained < clang_Type_getAlignOf(clang_getCursorType(cursor))) {
      throw Unsupported("the packed field " + field.name);
    }
    type.fields.push_back(std::move(field));
  }
  if (!children_of(record, CXCursor_PackedAttr).empty()) throw Unsupported("a packed record");
  if (!inner_tags.empty()) throw Unsupported("a type inside a record that no field uses");
}

}  // namespace gpushim::gen
