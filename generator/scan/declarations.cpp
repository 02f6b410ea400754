#include "base/error.hpp"
#include "scan/findings.hpp"
#include "scan/omissions.hpp"
#include "scan/types.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

void flatten(CXCursor parent, Cursors& declarations) {
  for (const CXCursor child : children_of(parent)) {
    // Before libclang 17, extern "C" is unexposed.
    if (child.kind == CXCursor_LinkageSpec || child.kind == CXCursor_UnexposedDecl) {
      flatten(child, declarations);
    } else if (clang_isDeclaration(child.kind) != 0 && child.kind != CXCursor_StaticAssert) {
      declarations.push_back(child);
    }
  }
}

// The words that a spec's omissions use.
std::string kind_of(CXCursor cursor) {
  if (clang_getCursorKind(clang_getSpecializedCursorTemplate(cursor)) != CXCursor_InvalidFile) {
    return "template";
  }
  if (is_tag(cursor)) return "type";
  switch (cursor.kind) {
    case CXCursor_TypedefDecl:
      return "type";
    case CXCursor_FunctionDecl:
      return clang_isCursorDefinition(cursor) != 0 ? "inline function" : "function";
    case CXCursor_VarDecl:
      return "variable";
    case CXCursor_Namespace:
      return "namespace";
    case CXCursor_TypeAliasDecl:
      return "type alias";
    case CXCursor_FunctionTemplate:
    case CXCursor_ClassTemplate:
    case CXCursor_TypeAliasTemplateDecl:
      return "template";
    default:
      return "C++ declaration";
  }
}

// The function that this one calls with its own parameters, if that is all that it does.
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
    const CXCursor argument = bare_expression(clang_Cursor_getArgument(call, index));
    if (argument.kind != CXCursor_DeclRefExpr ||
        !same(clang_getCursorReferenced(argument), clang_Cursor_getArgument(function, index))) {
      return std::nullopt;
    }
  }
  return clang_getCursorReferenced(call);
}

class DeclarationFinder {
 public:
  DeclarationFinder(const SourceMap& map, const Spec& spec, Findings& findings)
      : map_(map), spec_(spec), findings_(findings) {}

  void run(CXCursor root) {
    Cursors cursors;
    flatten(root, cursors);
    for (auto cursor = cursors.begin(); cursor != cursors.end(); ++cursor) {
      const std::optional<Place> place = map_.place_of(*cursor);
      if (!place) continue;
      // `typedef struct X {...} Y;` comes as two cursors, and stays one declaration.
      CXCursor tag = clang_getNullCursor();
      if (const auto next = cursor + 1; is_tag(*cursor) && next != cursors.end() &&
                                        next->kind == CXCursor_TypedefDecl &&
                                        is_built_on(*next, *cursor) && !is_known(*next)) {
        tag = *cursor++;
      }
      consider(*cursor, tag, *place);
    }
    if (!complaints_.empty()) {
      throw Error("{}\nList each under [[omit]] in the spec, or provide it in a supplement.",
                  join(complaints_, "\n"));
    }
  }

 private:
  [[nodiscard]] bool is_known(CXCursor cursor) const { return names_.contains(name_of(cursor)); }

  void consider(CXCursor cursor, CXCursor tag, const Place& place) {
    const Omission subject{kind_of(cursor), name_of(cursor), place.file, "", ""};
    if (const auto omission = omitted_by_rule(spec_, subject)) {
      findings_.omissions.push_back(*omission);
      return;
    }
    try {
      read(cursor, tag, subject.kind, place);
    } catch (const Unsupported& construct) {
      excuse(subject, construct.what(), place);
    }
    for (const std::string& record : types_.take_records_with_members()) {
      excuse({"C++ members", record, place.file, "", ""}, "constructors and methods", place);
    }
  }

  void excuse(const Omission& subject, const std::string& construct, const Place& place) {
    auto omission = omitted_by_rule(spec_, subject);
    if (!omission) omission = written_by_hand(spec_, subject);
    if (omission) {
      findings_.omissions.push_back(*omission);
    } else {
      complaints_.push_back(fmt::format("{}:{}: {} {}: cannot bind {}", place.file, place.line,
                                        subject.kind, subject.name, construct));
    }
  }

  void read(CXCursor cursor, CXCursor tag, const std::string& kind, const Place& place) {
    if (kind == "inline function") return read_forwarder(cursor, place);
    if (kind == "function") return read_function(cursor, place);
    if (kind != "type") throw Unsupported("a " + kind);
    if (is_tag(cursor)) return read_tag(cursor, place);
    if (is_known(cursor)) return;
    Type type = types_.read_declarator(cursor, tag);
    Declaration& added = add(Kind::type_name, cursor, place, std::move(type));
    if (asks_for_alignment(cursor)) {
      added.alignment = clang_Type_getAlignOf(clang_getCursorType(cursor));
    }
  }

  void read_tag(CXCursor cursor, const Place& place) {
    Type type = types_.read_tag(cursor);
    if (!type.layout && clang_equalCursors(cursor, clang_getCanonicalCursor(cursor)) == 0) return;
    if (type.name.empty() && type.enumerators.empty()) throw Unsupported("an unnamed record");
    const std::string name = type.name.empty() ? type.enumerators.front().name : type.name;
    findings_.add(Kind::tag, name, place).type = std::move(type);
  }

  void read_function(CXCursor cursor, const Place& place) {
    if (clang_getCursorLinkage(cursor) != CXLinkage_External)
      throw Unsupported("a static function");
    if (const std::string symbol = take(clang_Cursor_getMangling(cursor));
        symbol != name_of(cursor)) {
      throw Unsupported("a function whose symbol is " + symbol);
    }
    if (is_known(cursor)) return;
    Type type = types_.read_declarator(cursor);
    if (type.kind != Type::Kind::function) throw Unsupported("a function declared by a typedef");
    if (type.variadic) throw Unsupported("a variadic function");
    add(Kind::function, cursor, place, std::move(type));
    functions_.insert(name_of(cursor));
  }

  void read_forwarder(CXCursor cursor, const Place& place) {
    const std::optional<CXCursor> target = forwarded_to(cursor);
    if (!target || is_known(cursor) || !functions_.contains(name_of(*target))) {
      throw Unsupported("a function body");
    }
    add(Kind::forwarder, cursor, place, types_.read_declarator(cursor)).text = name_of(*target);
  }

  Declaration& add(Kind kind, CXCursor cursor, const Place& place, Type type) {
    names_.insert(name_of(cursor));
    Declaration& added = findings_.add(kind, name_of(cursor), place);
    added.type = std::move(type);
    return added;
  }

  const SourceMap& map_;
  const Spec& spec_;
  Findings& findings_;
  TypeReader types_;
  std::set<std::string> names_;
  std::set<std::string> functions_;
  Strings complaints_;
};

}  // namespace

void find_declarations(const Unit& unit, const SourceMap& map, const Spec& spec,
                       Findings& findings) {
  DeclarationFinder(map, spec, findings).run(unit.root());
}

}  // namespace gpushim::gen
