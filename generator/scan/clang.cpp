#include "scan/clang.hpp"

#include <cmath>
#include <cstdlib>
#include <span>

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

constexpr const char* main_file = "/gpushim-gen/main";

// The watchdog sees a crash only if libclang parses on our thread and handles no signal itself.
CXIndex create_index() {
  setenv("LIBCLANG_NOTHREADS", "1", 0);
  setenv("LIBCLANG_DISABLE_CRASH_RECOVERY", "1", 0);
  return clang_createIndex(0, 0);
}

// A backslash joins two lines even if blanks follow it.
std::string without_splices(std::string text) {
  for (std::size_t at = text.find('\\'); at != std::string::npos; at = text.find('\\', at)) {
    const std::size_t end = text.find_first_not_of(" \t", at + 1);
    if (end == std::string::npos || (text[end] != '\r' && text[end] != '\n')) {
      ++at;
    } else {
      text.erase(at, end - at + (text.compare(end, 2, "\r\n") == 0 ? 2 : 1));
    }
  }
  return text;
}

class TokenList {
 public:
  TokenList(CXTranslationUnit unit, CXSourceRange range) : unit_(unit) {
    clang_tokenize(unit, range, &tokens_, &count_);
  }
  TokenList(const TokenList&) = delete;
  TokenList& operator=(const TokenList&) = delete;
  ~TokenList() { clang_disposeTokens(unit_, tokens_, count_); }

  [[nodiscard]] std::span<CXToken> all() const { return {tokens_, count_}; }

  [[nodiscard]] std::string text(CXToken token) const {
    return without_splices(take(clang_getTokenSpelling(unit_, token)));
  }

  [[nodiscard]] unsigned begin(CXToken token) const {
    return offset_of(clang_getTokenLocation(unit_, token)).offset;
  }

  [[nodiscard]] unsigned end(CXToken token) const {
    return offset_of(clang_getRangeEnd(clang_getTokenExtent(unit_, token))).offset;
  }

 private:
  CXTranslationUnit unit_;
  CXToken* tokens_ = nullptr;
  unsigned count_ = 0;
};

bool ends_a_line(std::string_view gap) {
  if (gap.find_first_of("\r\n") == std::string_view::npos) return false;
  return without_splices(std::string(gap)).find_first_of("\r\n") != std::string::npos;
}

std::vector<std::pair<unsigned, unsigned>> skipped_ranges(CXTranslationUnit unit, CXFile file) {
  std::vector<std::pair<unsigned, unsigned>> offsets;
  CXSourceRangeList* list = clang_getSkippedRanges(unit, file);
  for (const CXSourceRange range : std::span(list->ranges, list->count)) {
    offsets.emplace_back(offset_of(clang_getRangeStart(range)).offset,
                         offset_of(clang_getRangeEnd(range)).offset);
  }
  clang_disposeSourceRangeList(list);
  return offsets;
}

template <typename Visitor>
void visit_errors(CXTranslationUnit unit, const Visitor& visit) {
  for (unsigned index = 0; index < clang_getNumDiagnostics(unit); ++index) {
    CXDiagnostic diagnostic = clang_getDiagnostic(unit, index);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) visit(diagnostic);
    clang_disposeDiagnostic(diagnostic);
  }
}

}  // namespace

Unit::Unit(const std::string& source, const Strings& arguments,
           std::map<std::string, std::string> files)
    : index_(create_index(), clang_disposeIndex), unit_(nullptr, clang_disposeTranslationUnit) {
  files[main_file] = source;
  std::vector<CXUnsavedFile> unsaved;
  unsaved.reserve(files.size());
  for (const auto& [path, text] : files)
    unsaved.push_back({path.c_str(), text.data(), text.size()});
  std::vector<const char*> argv;
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  // Without attributed types, libclang resolves any typedef that has an attribute.
  // An implicit attribute is the only trace of #pragma pack.
  const unsigned options = CXTranslationUnit_DetailedPreprocessingRecord |
                           CXTranslationUnit_IncludeAttributedTypes |
                           CXTranslationUnit_VisitImplicitAttributes;
  CXTranslationUnit unit = nullptr;
  const CXErrorCode code = clang_parseTranslationUnit2(
      index_.get(), main_file, argv.data(), static_cast<int>(argv.size()), unsaved.data(),
      static_cast<unsigned>(unsaved.size()), options, &unit);
  unit_.reset(unit);
  if (code != CXError_Success) {
    throw Error("libclang does not accept these arguments (code {}): {}", static_cast<int>(code),
                join(arguments, " "));
  }
  top_level_ = children_of(root());
}

Cursors Unit::top_level(CXCursorKind kind) const {
  Cursors found;
  std::ranges::copy_if(top_level_, std::back_inserter(found),
                       [&](CXCursor cursor) { return cursor.kind == kind; });
  return found;
}

Strings Unit::errors() const {
  Strings found;
  visit_errors(get(), [&](CXDiagnostic error) {
    found.push_back(take(clang_formatDiagnostic(error, CXDiagnostic_DisplaySourceLocation)));
  });
  return found;
}

bool Unit::has_fatal_error() const {
  bool found = false;
  visit_errors(get(), [&](CXDiagnostic error) {
    found = found || clang_getDiagnosticSeverity(error) == CXDiagnostic_Fatal;
  });
  return found;
}

std::set<unsigned> Unit::lines_with_errors() const {
  std::set<unsigned> lines;
  visit_errors(get(), [&](CXDiagnostic error) {
    lines.insert(offset_of(clang_getDiagnosticLocation(error)).line);
  });
  return lines;
}

std::vector<Token> Unit::tokens(CXCursor cursor) const {
  const TokenList list(get(), clang_getCursorExtent(cursor));
  std::vector<Token> tokens;
  unsigned previous_end = 0;
  for (const CXToken token : list.all()) {
    const CXTokenKind kind = clang_getTokenKind(token);
    if (kind == CXToken_Comment) continue;
    tokens.push_back({list.text(token), kind == CXToken_Identifier || kind == CXToken_Keyword,
                      list.begin(token) != previous_end});
    previous_end = list.end(token);
  }
  return tokens;
}

std::vector<Directive> Unit::directives(CXFile file) const {
  std::size_t size = 0;
  const char* data = clang_getFileContents(get(), file, &size);
  const std::string_view contents(data, size);
  const auto skipped = skipped_ranges(get(), file);
  const TokenList list(
      get(), clang_getRange(clang_getLocationForOffset(get(), file, 0),
                            clang_getLocationForOffset(get(), file, static_cast<unsigned>(size))));
  std::vector<Directive> found;
  unsigned line_so_far = 0;  // Zero outside a directive.
  for (const CXToken token : list.all()) {
    if (line_so_far != 0 &&
        !ends_a_line(contents.substr(line_so_far, list.begin(token) - line_so_far))) {
      if (clang_getTokenKind(token) != CXToken_Comment) {
        found.back().words.push_back(list.text(token));
      }
      line_so_far = list.end(token);
    } else if (clang_getTokenKind(token) == CXToken_Punctuation && list.text(token) == "#") {
      const unsigned offset = list.begin(token);
      const bool active = std::ranges::none_of(skipped, [&](const auto& range) {
        return range.first <= offset && offset < range.second;
      });
      found.push_back({offset, active, {}});
      line_so_far = list.end(token);
    } else {
      line_so_far = 0;
    }
  }
  return found;
}

std::string take(CXString string) {
  const char* text = clang_getCString(string);
  std::string copy = text != nullptr ? text : "";
  clang_disposeString(string);
  return copy;
}

std::string name_of(CXCursor cursor) { return take(clang_getCursorSpelling(cursor)); }

Cursors children_of(CXCursor cursor) {
  Cursors children;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor, CXClientData list) {
        static_cast<Cursors*>(list)->push_back(child);
        return CXChildVisit_Continue;
      },
      &children);
  return children;
}

Cursors children_of(CXCursor cursor, CXCursorKind kind) {
  Cursors children = children_of(cursor);
  std::erase_if(children, [&](CXCursor child) { return child.kind != kind; });
  return children;
}

Cursors declarations_among(const Cursors& cursors) {
  Cursors declarations;
  for (const CXCursor cursor : cursors) {
    // Before libclang 17, extern "C" is unexposed.
    if (cursor.kind == CXCursor_LinkageSpec || cursor.kind == CXCursor_UnexposedDecl) {
      std::ranges::copy(declarations_among(children_of(cursor)), std::back_inserter(declarations));
    } else if (clang_isDeclaration(cursor.kind) != 0 && cursor.kind != CXCursor_StaticAssert) {
      declarations.push_back(cursor);
    }
  }
  return declarations;
}

std::string without_paths(std::string text) {
  for (std::size_t begin = text.find('('); begin != std::string::npos;
       begin = text.find('(', begin + 1)) {
    if (!matches_any({"(unnamed*", "(anonymous*", "(lambda*"}, text.substr(begin))) continue;
    // The path may have parentheses of its own.
    std::size_t end = text.find(')', begin);
    while (end != std::string::npos &&
           !matches_any({"* at *:[0-9]*:*[0-9]"}, text.substr(begin, end - begin)))
      end = text.find(')', end + 1);
    if (end != std::string::npos) text.replace(begin, end - begin, "(unnamed");
  }
  return text;
}

bool has_attribute(CXCursor cursor, CXCursorKind kind) {
  return clang_Cursor_hasAttrs(cursor) != 0 && !children_of(cursor, kind).empty();
}

bool same(CXCursor first, CXCursor second) {
  return clang_equalCursors(clang_getCanonicalCursor(first), clang_getCanonicalCursor(second)) != 0;
}

FileOffset offset_of(CXSourceLocation location) {
  FileOffset found;
  clang_getExpansionLocation(location, &found.file, &found.line, nullptr, &found.offset);
  return found;
}

std::optional<std::int64_t> integer_value(CXCursor cursor) {
  CXEvalResult result = clang_Cursor_Evaluate(cursor);
  if (result == nullptr) return std::nullopt;
  std::optional<std::int64_t> value;
  if (clang_EvalResult_getKind(result) == CXEval_Int)
    value = clang_EvalResult_getAsLongLong(result);
  clang_EvalResult_dispose(result);
  return value;
}

std::string number_literal(CXCursor cursor) {
  const std::unique_ptr<void, void (*)(void*)> result(clang_Cursor_Evaluate(cursor),
                                                      clang_EvalResult_dispose);
  const CXType type = clang_getCursorType(cursor);
  if (!result || clang_Type_getSizeOf(type) > std::int64_t{sizeof(double)}) return "";
  if (clang_EvalResult_getKind(result.get()) == CXEval_Float) {
    const double value = clang_EvalResult_getAsDouble(result.get());
    return std::isfinite(value) ? fmt::format("{:#}", value) : "";
  }
  if (clang_EvalResult_getKind(result.get()) != CXEval_Int) return "";
  if (clang_EvalResult_isUnsignedInt(result.get()) != 0)
    return fmt::format("{:#x}U", clang_EvalResult_getAsUnsigned(result.get()));
  const long long value = clang_EvalResult_getAsLongLong(result.get());
  return value == INT64_MIN ? fmt::format("({} - 1)", value + 1) : std::to_string(value);
}

CXCursor bare_expression(CXCursor cursor) {
  while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr) {
    const Cursors children = children_of(cursor);
    if (children.size() != 1) break;
    cursor = children.front();
  }
  return cursor;
}

}  // namespace gpushim::gen
