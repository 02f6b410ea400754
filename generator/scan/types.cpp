#include "scan/types.hpp"

#include <fmt/core.h>

#include "base/keywords.hpp"
#include "scan/cxx_members.hpp"
#include "scan/layout.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {
namespace {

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

// The generated header has nothing in a namespace or a class.
bool is_in_a_scope(CXCursor declaration) {
  const CXCursor parent = clang_getCursorSemanticParent(declaration);
  return parent.kind == CXCursor_Namespace || parent.kind == CXCursor_ClassDecl ||
         (declaration.kind == CXCursor_TypedefDecl && is_tag(parent));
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

// Returns the type of an array's innermost elements, or the type itself.
CXType without_arrays(CXType type) {
  type = clang_getCanonicalType(type);
  while (clang_getArrayElementType(type).kind != CXType_Invalid)
    type = clang_getCanonicalType(clang_getArrayElementType(type));
  return type;
}

bool is_variable_array(CXType type) {
  return clang_getCanonicalType(type).kind == CXType_VariableArray;
}

}  // namespace

const char* builtin_name(CXTypeKind kind) {
  static const std::map<CXTypeKind, const char*> names{{CXType_Void, "void"},
                                                       {CXType_Bool, bool_type},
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
                                                       {CXType_Int128, "__int128"},
                                                       {CXType_UInt128, "unsigned __int128"},
                                                       {CXType_Float128, "__float128"},
                                                       {CXType_Float, "float"},
                                                       {CXType_Double, "double"},
                                                       {CXType_LongDouble, "long double"}};
  const auto found = names.find(kind);
  return found != names.end() ? found->second : nullptr;
}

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

Type TypeReader::read_declarator(CXCursor declarator, CXCursor tag) {
  const Cursors parameters = children_of(declarator, CXCursor_ParmDecl);
  Declarator state{{parameters.begin(), parameters.end()}, tag};
  Type type = read(declared_type(declarator), state);
  if (declarator.kind == CXCursor_TypedefDecl) remember_typedef(declarator, type);
  return type;
}

Type TypeReader::read_function_declaration(CXCursor function) {
  const CXType type = clang_getCanonicalType(clang_getCursorType(function));
  for (int index = -1; index < clang_getNumArgTypes(type); ++index) {
    const CXType passed =
        clang_getCanonicalType(index < 0 ? clang_getResultType(type)
                                         : clang_getArgType(type, static_cast<unsigned>(index)));
    require_definition(passed);
    if (const std::string fault = fault_in_passing(passed); !fault.empty())
      throw Unsupported(fault);
  }
  CXCursor declarator = function;
  for (CXCursor alias = clang_getTypeDeclaration(declared_type(declarator));
       alias.kind == CXCursor_TypedefDecl; alias = clang_getTypeDeclaration(declared_type(alias))) {
    declarator = alias;
  }
  return read_declarator(declarator);
}

void TypeReader::leave_out(CXCursor declaration) {
  left_out_.insert(declaration);
  for (const CXCursor child : is_tag(declaration) ? children_of(declaration) : Cursors{}) {
    if (is_tag(child) && clang_isCursorDefinition(child) != 0) leave_out(child);
  }
}

void TypeReader::require_definition(CXType type) const {
  const CXType element = without_arrays(type);
  if (!left_out_.empty() && left_out_.contains(clang_getTypeDeclaration(element)))
    throw Unsupported("what holds a " + take(clang_getTypeSpelling(type)) +
                      ", whose definition is left out");
}

void TypeReader::remember_typedef(CXCursor declarator, const Type& type) {
  const std::string name = name_of(declarator);
  if (type.is_tag() && !type.is_const && !type.is_volatile &&
      (type.name.empty() ||
       (type.name == name && !has_attribute(declarator, CXCursor_AlignedAttr)))) {
    tag_names_.emplace(clang_getTypeDeclaration(declared_type(declarator)), name);
  }
}

Type TypeReader::read(CXType type, Declarator& declarator) {
  // Pointers, arrays, functions and records add to the depth. libclang's wrapper types do not.
  const int step = type.kind == CXType_Elaborated || type.kind == CXType_Attributed ? 0 : 1;
  if (depth_ + step > deepest_type)
    throw TooDeep(fmt::format("its type nests deeper than the limit of {}", deepest_type));
  depth_ += step;
  Type result;
  try {
    result = read_unqualified(type, declarator);
  } catch (const Unsupported&) {
    depth_ -= step;
    throw;
  }
  depth_ -= step;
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
      return read_typedef_use(clang_getTypeDeclaration(type));
    case CXType_Complex:
      return named("_Complex " + read(clang_getElementType(type), declarator).name);
    case CXType_Pointer:
      return around(Type::Kind::pointer, read(clang_getPointeeType(type), declarator));
    case CXType_ConstantArray:
      require_definition(type);
      return around(Type::Kind::array, read(clang_getArrayElementType(type), declarator),
                    clang_getArraySize(type));
    case CXType_IncompleteArray:
      require_definition(type);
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
      if (!is_tag(tag) || is_in_a_scope(tag) || clang_Type_getNumTemplateArguments(type) > 0) break;
      if (!same(tag, declarator.tag)) return refer_to_tag(tag);
      return read_tag(std::exchange(declarator.tag, clang_getNullCursor()));
    }
    default:
      if (const std::string name = replace_all(take(clang_getTypeSpelling(type)), "const ", "");
          contains(template_parameters_, name))
        return named(name);
      if (const CXType plain = clang_Type_getModifiedType(type); plain.kind != CXType_Invalid) {
        if (clang_equalTypes(clang_getCanonicalType(plain), clang_getCanonicalType(type)) == 0)
          break;
        return read(plain, declarator);
      }
      // This resolves typeof and the like.
      if (const CXType meant = clang_getCanonicalType(type); meant.kind != type.kind)
        return read(meant, declarator);
  }
  throw Unsupported("the type " + take(clang_getTypeSpelling(type)));
}

Type TypeReader::read_typedef_use(CXCursor declaration) {
  const std::string name = name_of(declaration);
  const CXType meant = clang_getTypedefDeclUnderlyingType(declaration);
  // A typedef with a keyword's name, such as `typedef int bool;`, is left out, so its uses get the
  // underlying type. wchar_t and its like stay, because they are the same type as built-in ones.
  const bool is_standard =
      name.ends_with("_t") && name_of(clang_getCursorSemanticParent(declaration)) == "std";
  if ((is_cxx_keyword(name) && !name.ends_with("_t")) ||
      (is_in_a_scope(declaration) && !is_standard) || declaration.kind == CXCursor_TypeAliasDecl) {
    Declarator none{{}, clang_getNullCursor()};
    return read(meant, none);
  }
  if (left_out_.contains(declaration) || clang_getCanonicalType(meant).kind == CXType_Atomic)
    throw Unsupported("a use of " + name + ", which is left out");
  return named(name);
}

// The model has no arrays of variable length. As a parameter, such an array is passed as a pointer.
Type TypeReader::read_parameter(CXCursor parameter) {
  const CXType type = clang_getCursorType(parameter);
  const CXType target =
      type.kind == CXType_Pointer ? clang_getPointeeType(type) : clang_getArrayElementType(type);
  if (is_variable_array(target)) {
    Type nothing = named("void");
    nothing.is_const = clang_isConstQualifiedType(clang_getCanonicalType(target)) != 0;
    return around(Type::Kind::pointer, std::move(nothing));
  }
  if (type.kind != CXType_VariableArray) return read_declarator(parameter);
  Declarator none{{}, clang_getNullCursor()};
  return around(Type::Kind::pointer, read(target, none));
}

// A reference is chosen by the same calls as a value.
Parameter TypeReader::read_by_value(CXCursor parameter) {
  const CXType type = clang_getCursorType(parameter);
  if (type.kind != CXType_LValueReference && type.kind != CXType_RValueReference)
    return {name_of(parameter), read_parameter(parameter), default_value(parameter)};
  Declarator none{{}, clang_getNullCursor()};
  return {name_of(parameter), read(clang_getPointeeType(type), none), default_value(parameter)};
}

Type TypeReader::read_overload(CXCursor function, Strings template_parameters) {
  template_parameters_ = std::move(template_parameters);
  Type type = around(Type::Kind::function, named("void"));
  try {
    for (const CXCursor parameter : children_of(function, CXCursor_ParmDecl))
      type.parameters.push_back(read_by_value(parameter));
  } catch (const Unsupported&) {
    template_parameters_.clear();
    throw;
  }
  template_parameters_.clear();
  return type;
}

Type TypeReader::read_function(CXType type, Declarator& declarator) {
  if (clang_getFunctionTypeCallingConv(type) != CXCallingConv_C) {
    throw Unsupported("a calling convention other than the platform's");
  }
  // Read the result first. If it is a function pointer, libclang lists its parameters before ours.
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
        {name_of(parameter), read_parameter(parameter), default_value(parameter)});
  }
  return function;
}

// libclang reports `struct X` and its typedef `X` differently in C and in C++. Always using the
// typedef lets the views be merged.
Type TypeReader::refer_to_tag(CXCursor tag) {
  if (const auto known = tag_names_.find(tag); known != tag_names_.end())
    return named(known->second);
  Type type = tag_alone(tag);
  const bool is_enum = type.kind == Type::Kind::enum_;
  if (is_enum && (type.name.empty() || left_out_.contains(tag))) {
    Declarator none{{}, clang_getNullCursor()};
    return read(clang_getCanonicalType(clang_getEnumDeclIntegerType(tag)), none);
  }
  if (!type.name.empty()) return type;
  if (left_out_.contains(tag)) throw Unsupported("a use of an unnamed record that is left out");
  return read_tag(tag);
}

Type TypeReader::read_tag(CXCursor tag) {
  Type type = tag_alone(tag);
  if (type.kind == Type::Kind::enum_) {
    // Naming an enum before its definition is a GNU extension, so the first mention defines it.
    if (defined_enums_.contains(tag)) return type;
    tag = clang_getCursorDefinition(tag);
    if (clang_Cursor_isNull(tag) != 0) throw Unsupported("an enum with no definition");
    read_enumeration(tag, type);
    defined_enums_.insert(tag);
  } else if (clang_isCursorDefinition(tag) != 0) {
    read_fields(tag, type);
  }
  return type;
}

void TypeReader::read_fields(CXCursor record, Type& type) {
  Cursors inner_tags;
  for (const CXCursor child : children_of(record)) {
    if (is_tag(child) && clang_isCursorDefinition(child) != 0) inner_tags.push_back(child);
    if (changes_the_abi(child))
      throw Unsupported("a member of kind " + take(clang_getCursorKindSpelling(child.kind)));
  }
  const Cursors fields = fields_of(record);
  for (const CXCursor cursor : fields) {
    CXCursor tag = clang_getNullCursor();
    if (!inner_tags.empty() && is_built_on(cursor, inner_tags.front())) {
      tag = inner_tags.front();
      inner_tags.erase(inner_tags.begin());
    }
    Field field;
    if (clang_Cursor_isAnonymousRecordDecl(tag) == 0) field.name = name_of(cursor);
    require_definition(clang_getCursorType(cursor));
    field.type = read_declarator(cursor, tag);
    type.fields.push_back(std::move(field));
  }
  read_layout(record, fields, type);
  if (!inner_tags.empty()) throw Unsupported("a type inside a record that no field uses");
  if (!is_cxx_) return;
  const auto by_value = [this](CXCursor parameter) { return read_by_value(parameter); };
  if (contains(supplemented_, type.name) || !read_cxx_members(record, fields, by_value, type))
    records_with_members_.push_back(type.name);
}

}  // namespace gpushim::gen
