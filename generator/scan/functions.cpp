#include "scan/functions.hpp"

#include "model/consistency.hpp"
#include "scan/omissions.hpp"

namespace gpushim::gen {

std::optional<CXCursor> forwarded_to(CXCursor function) {
  const Cursors bodies = children_of(function, CXCursor_CompoundStmt);
  Cursors statements = bodies.empty() ? Cursors{} : children_of(bodies.front());
  if (statements.size() == 1 && statements.front().kind == CXCursor_ReturnStmt) {
    statements = children_of(statements.front());
  }
  if (statements.size() != 1) return std::nullopt;
  const CXCursor call = bare_expression(statements.front());
  const int count = clang_Cursor_getNumArguments(function);
  if (call.kind != CXCursor_CallExpr || clang_Cursor_getNumArguments(call) != count) {
    return std::nullopt;
  }
  for (unsigned index = 0; index < static_cast<unsigned>(count); ++index) {
    CXCursor argument = bare_expression(clang_Cursor_getArgument(call, index));
    // In C++, passing a struct by value calls its copy constructor.
    if (argument.kind == CXCursor_CallExpr &&
        clang_CXXConstructor_isCopyConstructor(clang_getCursorReferenced(argument)) != 0)
      argument = bare_expression(clang_Cursor_getArgument(argument, 0));
    if (argument.kind != CXCursor_DeclRefExpr ||
        !same(clang_getCursorReferenced(argument), clang_Cursor_getArgument(function, index))) {
      return std::nullopt;
    }
  }
  return clang_getCursorReferenced(call);
}

std::string mangled_symbol(CXCursor function) {
  const std::string symbol = take(clang_Cursor_getMangling(function));
  return symbol.starts_with("_Z") && !has_attribute(function, CXCursor_AsmLabelAttr) ? symbol : "";
}

std::optional<Strings> type_parameters_of(CXCursor function) {
  Strings names;
  for (const CXCursor child : children_of(function)) {
    if (child.kind == CXCursor_TemplateTypeParameter) names.push_back(name_of(child));
    if (child.kind == CXCursor_NonTypeTemplateParameter ||
        child.kind == CXCursor_TemplateTemplateParameter)
      return std::nullopt;
  }
  return names;
}

bool never_returns(CXCursor function) {
  const CXType type = clang_getCursorType(function);
  if (clang_getCanonicalType(clang_getResultType(type)).kind != CXType_Void) return false;
  const std::string text =
      take(clang_Cursor_hasAttrs(function) != 0 ? clang_getCursorPrettyPrinted(function, nullptr)
                                                : clang_getTypeSpelling(type));
  return text.ends_with("((noreturn))") || text.find("_Noreturn") != std::string::npos ||
         text.find("[[noreturn]]") != std::string::npos;
}

std::string label_of(CXCursor function) {
  if (!has_attribute(function, CXCursor_AsmLabelAttr)) return "";
  std::string label = name_of(children_of(function, CXCursor_AsmLabelAttr).front());
  if (!is_plain_symbol(label)) throw Unsupported("the asm label \"" + escape(label) + "\"");
  return label == name_of(function) ? "" : label;
}

}  // namespace gpushim::gen
