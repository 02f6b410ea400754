#include "base/error.hpp"
#include "base/keywords.hpp"
#include "model/c_spelling.hpp"
#include "model/consistency.hpp"
#include "scan/cxx_members.hpp"
#include "scan/findings.hpp"
#include "scan/functions.hpp"
#include "scan/identity.hpp"
#include "scan/omissions.hpp"
#include "scan/overloads.hpp"
#include "scan/types.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;
using Construct = Omission::Kind;

Construct kind_of(CXCursor cursor) {
  if (clang_getCursorKind(clang_getSpecializedCursorTemplate(cursor)) != CXCursor_InvalidFile) {
    return Construct::template_;
  }
  if (is_tag(cursor)) return Construct::type;
  switch (cursor.kind) {
    case CXCursor_TypedefDecl:
      return Construct::type;
    case CXCursor_FunctionDecl:
      return clang_isCursorDefinition(cursor) != 0 ? Construct::inline_function
                                                   : Construct::function;
    case CXCursor_VarDecl:
      return Construct::variable;
    case CXCursor_Namespace:
      return Construct::namespace_;
    case CXCursor_TypeAliasDecl:
      return Construct::type_alias;
    case CXCursor_FunctionTemplate:
    case CXCursor_ClassTemplate:
    case CXCursor_TypeAliasTemplateDecl:
      return Construct::template_;
    default:
      return Construct::cxx_declaration;
  }
}

// In `typedef struct {...} *Handle, Record;`, Record must come first and hold the definition, so
// that Handle has a name to point to.
void put_plain_typedef_first(Cursors::iterator tag, Cursors::iterator end) {
  for (auto other = tag + 1;
       other != end && other->kind == CXCursor_TypedefDecl && is_built_on(*other, *tag); ++other) {
    if (same(clang_getTypeDeclaration(clang_getTypedefDeclUnderlyingType(*other)), *tag)) {
      std::rotate(tag + 1, other, other + 1);
      return;
    }
  }
}

Strings supplemented_records(const Spec& spec) {
  Strings records;
  for (const Supplement& supplement : spec.supplements) {
    if (!supplement.record.empty()) records.push_back(supplement.record);
  }
  return records;
}

struct KnownFunction {
  std::size_t index = 0;  // In the findings.
  CXCursor first{};       // Its first declaration.
};

class DeclarationFinder {
 public:
  DeclarationFinder(const SourceMap& map, const Spec& spec, const View& view,
                    const std::set<std::string>& in_c, Findings& findings)
      : map_(map), spec_(spec), view_(view), in_c_(in_c), findings_(findings) {}

  void run(const Unit& unit) {
    Cursors cursors = declarations_among(unit.top_level());
    for (const CXCursor cursor : view_.only_adds ? cursors : Cursors{}) {
      if (cursor.kind == CXCursor_FunctionDecl && map_.place_of(cursor) &&
          mangled_symbol(clang_getCanonicalCursor(cursor)).empty())
        with_c_linkage_.insert(name_of(cursor));
    }
    for (auto cursor = cursors.begin(); cursor != cursors.end(); ++cursor) {
      const std::optional<Place> place = map_.place_of(*cursor);
      if (!place) continue;
      // `typedef struct X {...} Y;` comes as two cursors, and stays one declaration.
      CXCursor tag = clang_getNullCursor();
      if (is_tag(*cursor)) put_plain_typedef_first(cursor, cursors.end());
      if (const auto next = cursor + 1; is_tag(*cursor) && next != cursors.end() &&
                                        next->kind == CXCursor_TypedefDecl &&
                                        is_built_on(*next, *cursor) && !is_known(*next)) {
        tag = *cursor++;
      }
      consider(*cursor, tag, *place);
    }
    overloads_.add_to(findings_);
  }

 private:
  [[nodiscard]] bool is_known(CXCursor cursor) const { return names_.contains(name_of(cursor)); }

  void consider(CXCursor cursor, CXCursor tag, const Place& place) {
    const bool is_unnamed = is_tag(cursor) && !is_c_name(name_of(cursor));
    const Omission subject{kind_of(cursor), is_unnamed ? "(unnamed)" : name_of(cursor), place.file,
                           "", ""};
    if (const CXCursor record = is_tag(cursor) ? cursor : tag;
        view_.only_adds && is_tag(record) && has_constructors(record))
      findings_.records_with_constructors.insert(name_of(record));
    if (const auto omission = omitted_by_rule(spec_, subject)) {
      findings_.omissions.push_back(*omission);
      return;
    }
    try {
      read(cursor, tag, subject.kind, place);
    } catch (const Unsupported& construct) {
      if (!record_unsupported(subject, without_paths(construct.what()), place)) {
        if (view_.is_cxx()) overloads_.note(cursor, place, types_);
        if (subject.kind == Construct::type && !in_c_.contains(subject.name))
          keep_what_is_left(cursor, tag, place);
      }
    } catch (const TooDeep& fault) {
      throw Error("{}:{}: {} {}: {}", place.file, place.line, subject.kind_name(), subject.name,
                  fault.what());
    }
    for (const std::string& record : types_.take_records_with_members()) {
      record_unsupported({Construct::cxx_members, record, place.file, "", ""},
                         "constructors and methods", place);
    }
  }

  // Records a construct that cannot be bound. Returns whether the spec accounts for it, with an
  // [[omit]] rule or a supplement.
  bool record_unsupported(Omission subject, const std::string& construct, const Place& place) {
    auto omission = omitted_by_rule(spec_, subject);
    if (!omission) omission = written_by_hand(spec_, subject);
    subject.reason = "cannot bind " + construct;
    subject.is_unsupported = true;
    if (omission || spec_.report_unsupported || view_.only_adds) {
      findings_.omissions.push_back(omission.value_or(subject));
    } else {
      findings_.refused.emplace_back(subject, place.line);
    }
    return omission.has_value();
  }

  // A record whose definition is left out can still be pointed to, and an enum is still a number.
  void keep_what_is_left(CXCursor cursor, CXCursor tag, const Place& place) {
    if (is_tag(cursor) || is_tag(tag)) types_.leave_out(is_tag(cursor) ? cursor : tag);
    try {
      if (cursor.kind == CXCursor_TypedefDecl)
        read(cursor, clang_getNullCursor(), Construct::type, place);
      if (cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_EnumDecl) return;
      Type declared = types_.refer_to_tag(cursor);
      const std::string name = declared.name;
      if (declared.is_tag()) findings_.add(Kind::tag, name, place).type = std::move(declared);
    } catch (const Unsupported&) {
      types_.leave_out(cursor);
    }
  }

  void read(CXCursor cursor, CXCursor tag, Construct kind, const Place& place) {
    // C++ programs could neither declare nor use it. A tag can be renamed, as it has no symbol.
    if (!is_tag(cursor) && is_cxx_keyword(name_of(cursor)))
      throw Unsupported("a name that is a keyword of C++");
    if (kind == Construct::variable) return read_constant(cursor, place);
    if (kind == Construct::inline_function) return read_forwarder(cursor, place);
    if (kind == Construct::function) return read_function(cursor, place);
    if (kind != Construct::type) throw Unsupported(std::string("a ") + Omission::name_of(kind));
    if (is_tag(cursor)) return read_tag(cursor, place);
    if (is_known(cursor)) return;
    Type type = types_.read_declarator(cursor, tag);
    Declaration& added = add(Kind::type_name, cursor, place, std::move(type));
    if (has_attribute(cursor, CXCursor_AlignedAttr)) {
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

  void read_constant(CXCursor cursor, const Place& place) {
    if (clang_getCursorLinkage(cursor) == CXLinkage_External)
      throw Unsupported("a data symbol, which has no call to forward");
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    const bool is_number = builtin_name(type.kind) != nullptr || type.kind == CXType_Enum;
    const std::string literal =
        is_number && clang_isConstQualifiedType(type) != 0 ? number_literal(cursor) : "";
    if (literal.empty()) throw Unsupported("a static variable that is not a constant number");
    Declaration& added = add(Kind::constant, cursor, place, types_.read_declarator(cursor));
    Type plain = added.type;
    plain.is_const = false;
    added.text = type.kind == CXType_Enum || type.kind == CXType_Float
                     ? "(" + c_spelling(plain) + ")" + literal
                     : literal;
    added.value = integer_value(cursor);
  }

  void read_function(CXCursor cursor, const Place& place) {
    if (clang_getCursorLinkage(cursor) != CXLinkage_External)
      throw Unsupported("a static function");
    const std::string name = name_of(cursor);
    const std::string label = label_of(cursor);
    require_c_linkage(cursor);
    if (!is_plain_symbol(name)) throw Unsupported("a name that the assembler would not take");
    if (const auto known = functions_.find(name); known != functions_.end()) {
      Declaration& first = findings_.declarations.at(known->second.index).declaration;
      first.label = label;
      // A later declaration may add default arguments.
      if (const Type type = view_.is_cxx() ? types_.read_function_declaration(cursor) : Type{};
          identity_of(type) == identity_of(first.type))
        take_cxx_details(first.type, type);
      return;
    }
    // Leave out a function that a foreign header, such as the C library's, declared first. The
    // first declaration of a compiler builtin is in no file, and does not count.
    if (const CXCursor first = clang_getCanonicalCursor(cursor);
        offset_of(clang_getCursorLocation(first)).file != nullptr && !map_.place_of(first)) {
      findings_.omissions.push_back(
          {Construct::function, name, place.file, "another library's header declares it", ""});
      return;
    }
    Declaration& added =
        add(Kind::function, cursor, place, types_.read_function_declaration(cursor));
    added.label = label;
    added.never_returns = never_returns(cursor);
    functions_[name] = {findings_.declarations.size() - 1, clang_getCanonicalCursor(cursor)};
    if (spec_.failure.status.empty()) note_foreign_result(clang_getCursorResultType(cursor));
  }

  void require_c_linkage(CXCursor function) const {
    // In C, only an attribute mangles a symbol, which is slow to ask for.
    if (!view_.is_cxx() && clang_Cursor_hasAttrs(function) == 0) return;
    // A C header may leave it to its includer to say extern "C".
    const std::string name = name_of(function);
    const auto known = functions_.find(name);
    const bool is_overload =
        known != functions_.end() && !same(known->second.first, clang_getCanonicalCursor(function));
    if (in_c_.contains(name) && !with_c_linkage_.contains(name) && !is_overload) return;
    const std::string symbol = mangled_symbol(function);
    // The loader tries a function's substitute when the library lacks its plain name.
    const auto substitute = spec_.library.substitutes.find(name);
    if (substitute != spec_.library.substitutes.end() && substitute->second == symbol) return;
    if (!symbol.empty()) throw Unsupported("a function whose symbol is " + symbol);
  }

  void note_foreign_result(CXType result) {
    CXCursor alias = clang_getTypeDeclaration(result);
    while (alias.kind == CXCursor_TypedefDecl && map_.place_of(alias))
      alias = clang_getTypeDeclaration(clang_getTypedefDeclUnderlyingType(alias));
    CXType meant = clang_getCanonicalType(result);
    if (meant.kind == CXType_Enum)
      meant = clang_getEnumDeclIntegerType(clang_getTypeDeclaration(meant));
    const char* name = meant.kind == CXType_Pointer ? "void *" : builtin_name(meant.kind);
    if (alias.kind == CXCursor_TypedefDecl && name != nullptr)
      findings_.foreign_results[name_of(alias)] = name;
  }

  void read_forwarder(CXCursor cursor, const Place& place) {
    const std::optional<CXCursor> target = forwarded_to(cursor);
    if (!target || is_known(cursor) || !functions_.contains(name_of(*target))) {
      throw Unsupported("a function body");
    }
    // If the two signatures differ, the call may rely on conversions that only C allows.
    const auto meaning = [](CXCursor function) {
      return clang_getCanonicalType(clang_getCursorType(function));
    };
    if (clang_equalTypes(meaning(cursor), meaning(*target)) == 0 &&
        (spec_.report_unsupported || view_.only_adds))
      throw Unsupported("a function body");
    if (clang_Cursor_isVariadic(*target) != 0) throw Unsupported("a function body");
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
  const View& view_;
  const std::set<std::string>& in_c_;
  Findings& findings_;
  TypeReader types_{view_.is_cxx(), supplemented_records(spec_)};
  LostOverloads overloads_;
  std::set<std::string> with_c_linkage_;
  std::set<std::string> names_;
  std::map<std::string, KnownFunction> functions_;
};

}  // namespace

void find_declarations(const Unit& unit, const SourceMap& map, const Spec& spec, const View& view,
                       const std::set<std::string>& in_c, Findings& findings) {
  DeclarationFinder(map, spec, view, in_c, findings).run(unit);
}

}  // namespace gpushim::gen
