#include "scan/cxx_members.hpp"

#include <fmt/core.h>

#include "scan/layout.hpp"
#include "scan/omissions.hpp"
#include "scan/types.hpp"

namespace gpushim::gen {
namespace {

// Returns "" if the expression is not a number, an enumerator or a handle.
std::string constant_text(CXCursor expression, CXType target) {
  const CXCursor bare = bare_expression(expression);
  const CXType type = clang_getCanonicalType(target);
  if (const CXCursor named = clang_getCursorReferenced(bare);
      named.kind == CXCursor_EnumConstantDecl)
    return name_of(bare);
  if (type.kind == CXType_Pointer) {
    if (bare.kind == CXCursor_GNUNullExpr || bare.kind == CXCursor_CXXNullPtrLiteralExpr ||
        integer_value(bare) == 0) {
      return "nullptr";
    }
    const auto handle = bare.kind == CXCursor_CStyleCastExpr
                            ? integer_value(children_of(bare).back())
                            : std::nullopt;
    return handle ? fmt::format("({}){}", take(clang_getTypeSpelling(clang_getCursorType(bare))),
                                *handle)
                  : "";
  }
  if (builtin_name(type.kind) == nullptr) return "";
  const std::optional<std::int64_t> value = integer_value(expression);
  if (!value) return number_literal(expression);
  return is_unsigned(type) ? fmt::format("{}U", static_cast<std::uint64_t>(*value))
                           : std::to_string(*value);
}

CXCursor without_braces(CXCursor expression) {
  const Cursors items = children_of(expression);
  return expression.kind == CXCursor_InitListExpr && items.size() == 1 ? items.front() : expression;
}

// The other expressions under a field are its width, its bounds, and those within its type.
std::optional<CXCursor> initialiser_of(CXCursor field) {
  const Cursors children = children_of(field);
  if (children.empty() || clang_isExpression(children.back().kind) == 0 ||
      clang_Cursor_isBitField(field) != 0)
    return std::nullopt;
  const CXCursor last = children.back();
  const auto end_of = [](CXCursor cursor) {
    return offset_of(clang_getRangeEnd(clang_getCursorExtent(cursor))).offset;
  };
  const bool is_array =
      clang_getCanonicalType(clang_getCursorType(field)).kind == CXType_ConstantArray;
  const bool is_a_value =
      is_array ? last.kind == CXCursor_InitListExpr ||
                     bare_expression(last).kind == CXCursor_StringLiteral
               : end_of(last) == end_of(field) &&
                     clang_equalTypes(clang_getCanonicalType(clang_getCursorType(last)),
                                      clang_getCanonicalType(clang_getCursorType(field))) != 0;
  return is_a_value ? std::optional(last) : std::nullopt;
}

// Returns "" unless the value is a constant, a parameter or a parameter's field.
std::string initial_value(CXCursor expression, CXType target) {
  const CXCursor bare = bare_expression(without_braces(expression));
  const Cursors inner = children_of(bare);
  const auto is_parameter = [](CXCursor use) {
    return use.kind == CXCursor_DeclRefExpr &&
           clang_getCursorReferenced(use).kind == CXCursor_ParmDecl;
  };
  if (is_parameter(bare)) return name_of(bare);
  if (bare.kind == CXCursor_MemberRefExpr && inner.size() == 1 &&
      is_parameter(bare_expression(inner.front())) &&
      clang_getCursorType(inner.front()).kind != CXType_Pointer)
    return name_of(bare_expression(inner.front())) + "." + name_of(bare);
  return constant_text(without_braces(expression), target);
}

bool copies(CXCursor member) {
  return clang_CXXConstructor_isCopyConstructor(member) != 0 ||
         clang_CXXConstructor_isMoveConstructor(member) != 0;
}

// Throws Unsupported.
Constructor read_constructor(CXCursor cursor,
                             const std::function<Parameter(CXCursor)>& read_parameter) {
  Constructor constructor;
  // Before libclang 17, only the printed form shows these.
  const std::string text = take(clang_getCursorPrettyPrinted(cursor, nullptr));
  const std::set<std::string> words =
      identifiers_in(text.substr(0, text.find(name_of(cursor) + "(")));
  constructor.is_explicit = words.contains("explicit");
  constructor.is_defaulted = clang_CXXMethod_isDefaulted(cursor) != 0;
  constructor.is_constexpr = words.contains("constexpr") && !constructor.is_defaulted;
  if (clang_getCXXAccessSpecifier(cursor) != CX_CXXPublic) throw Unsupported("a private member");
  if (constructor.is_defaulted) return constructor;
  const Cursors parts = children_of(cursor);
  if (parts.empty() || parts.back().kind != CXCursor_CompoundStmt ||
      !children_of(parts.back()).empty())
    throw Unsupported("a function body");
  for (auto part = parts.begin(); part + 1 != parts.end(); ++part) {
    if (part->kind == CXCursor_ParmDecl) {
      constructor.parameters.push_back(read_parameter(*part));
    } else if (part->kind == CXCursor_MemberRef && part + 2 != parts.end()) {
      const CXCursor field = clang_getCursorReferenced(*part++);
      constructor.initialisers.push_back(
          {name_of(field), initial_value(*part, clang_getCursorType(field))});
      if (constructor.initialisers.back().value.empty()) throw Unsupported("an expression");
    } else if (clang_isAttribute(part->kind) == 0) {
      throw Unsupported("a call of another constructor");
    }
  }
  return constructor;
}

}  // namespace

std::string default_value(CXCursor parameter) {
  const CXCursor initialiser = clang_Cursor_getVarDeclInitializer(parameter);
  if (clang_Cursor_isNull(initialiser) != 0) return "";
  std::string text = constant_text(initialiser, clang_getCursorType(parameter));
  if (text.empty()) throw Unsupported("the default value of " + name_of(parameter));
  return text;
}

bool changes_the_abi(CXCursor member) {
  if (member.kind == CXCursor_Destructor || copies(member))
    return clang_CXXMethod_isDefaulted(member) == 0 || clang_CXXMethod_isVirtual(member) != 0;
  return member.kind == CXCursor_CXXBaseSpecifier || clang_CXXMethod_isVirtual(member) != 0;
}

bool has_constructors(CXCursor record) {
  return std::ranges::any_of(children_of(record), [](CXCursor member) {
    return member.kind == CXCursor_Constructor ||
           (member.kind == CXCursor_FieldDecl && initialiser_of(member));
  });
}

bool read_cxx_members(CXCursor record, const Cursors& fields,
                      const std::function<Parameter(CXCursor)>& read_parameter, Type& type) {
  bool knows_default_values = true;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const std::optional<CXCursor> initialiser = initialiser_of(fields[index]);
    if (!initialiser) continue;
    std::string& value = type.fields.at(index).default_value;
    value = constant_text(without_braces(*initialiser), clang_getCursorType(fields[index]));
    knows_default_values = knows_default_values && !value.empty();
  }
  bool has_others = false;
  type.lacks_constructors = !knows_default_values;
  for (const CXCursor member : children_of(record)) {
    if (member.kind == CXCursor_Constructor && !copies(member)) {
      try {
        type.constructors.push_back(read_constructor(member, read_parameter));
      } catch (const Unsupported&) {
        type.lacks_constructors = true;
      }
    } else if (member.kind == CXCursor_FunctionTemplate && name_of(member) == type.name) {
      type.lacks_constructors = true;
    } else if (member.kind != CXCursor_FieldDecl && member.kind != CXCursor_StaticAssert &&
               member.kind != CXCursor_CXXAccessSpecifier && !is_tag(member) && !copies(member) &&
               clang_isDeclaration(member.kind) != 0) {
      has_others = true;
    }
  }
  // A call that meant a lost constructor must not reach another by a conversion.
  if (type.lacks_constructors) {
    std::erase_if(type.constructors, [&](const Constructor& constructor) {
      return !constructor.parameters.empty() || !knows_default_values;
    });
  }
  const bool is_whole = !has_others && !type.lacks_constructors;
  if (type.name.empty()) type.lacks_constructors = false;  // It has no name to declare one with.
  return is_whole;
}

}  // namespace gpushim::gen
