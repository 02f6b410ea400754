#include "scan/clang.hpp"

#include <span>

#include "base/error.hpp"

namespace gpushim::gen {
namespace {

constexpr const char* main_file = "/gpushim-gen/main";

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
    const std::string spelling = take(clang_getTokenSpelling(unit_, token));
    return replace_all(replace_all(spelling, "\\\r\n", ""), "\\\n", "");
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
  return contains(replace_all(replace_all(std::string(gap), "\r", ""), "\\\n", ""), '\n');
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

}  // namespace

Unit::Unit(const std::string& source, const Strings& arguments,
           std::map<std::string, std::string> files)
    : index_(clang_createIndex(0, 0), clang_disposeIndex),
      unit_(nullptr, clang_disposeTranslationUnit) {
  files[main_file] = source;
  std::vector<CXUnsavedFile> unsaved;
  unsaved.reserve(files.size());
  for (const auto& [path, text] : files)
    unsaved.push_back({path.c_str(), text.data(), text.size()});
  std::vector<const char*> argv;
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  // Without attributed types, libclang replaces a typedef that has an attribute by its meaning.
  const unsigned options =
      CXTranslationUnit_DetailedPreprocessingRecord | CXTranslationUnit_IncludeAttributedTypes;
  CXTranslationUnit unit = nullptr;
  const CXErrorCode code = clang_parseTranslationUnit2(
      index_.get(), main_file, argv.data(), static_cast<int>(argv.size()), unsaved.data(),
      static_cast<unsigned>(unsaved.size()), options, &unit);
  unit_.reset(unit);
  if (code != CXError_Success) {
    throw Error("libclang could not start (code {}) with: {}", static_cast<int>(code),
                join(arguments, " "));
  }
}

Strings Unit::errors() const {
  Strings found;
  for (unsigned index = 0; index < clang_getNumDiagnostics(get()); ++index) {
    CXDiagnostic diagnostic = clang_getDiagnostic(get(), index);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
      found.push_back(take(clang_formatDiagnostic(diagnostic, CXDiagnostic_DisplaySourceLocation)));
    }
    clang_disposeDiagnostic(diagnostic);
  }
  return found;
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

CXCursor bare_expression(CXCursor cursor) {
  while (cursor.kind == CXCursor_UnexposedExpr || cursor.kind == CXCursor_ParenExpr) {
    const Cursors children = children_of(cursor);
    if (children.size() != 1) break;
    cursor = children.front();
  }
  return cursor;
}

}  // namespace gpushim::gen
