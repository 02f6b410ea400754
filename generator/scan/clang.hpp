// Wraps libclang's C API in classes that free their resources, and functions that return values.
#pragma once

#include <clang-c/Index.h>
#include <map>
#include <memory>
#include <optional>

#include "base/text.hpp"

namespace gpushim::gen {

using Cursors = std::vector<CXCursor>;

struct Token {
  std::string text;
  bool is_word = false;
  bool follows_space = false;
};

// A preprocessor line, without its # and its comments.
struct Directive {
  unsigned offset = 0;
  bool active = false;
  Strings words;
};

struct FileOffset {
  CXFile file = nullptr;
  unsigned line = 0;
  unsigned offset = 0;
};

class Unit {
 public:
  // Parses the source. Other files can be given as text too, by path.
  Unit(const std::string& source, const Strings& arguments,
       std::map<std::string, std::string> files = {});

  [[nodiscard]] CXTranslationUnit get() const { return unit_.get(); }
  [[nodiscard]] CXCursor root() const { return clang_getTranslationUnitCursor(get()); }

  // The root's children: declarations, macros and includes, those of foreign files too.
  [[nodiscard]] const Cursors& top_level() const { return top_level_; }
  [[nodiscard]] Cursors top_level(CXCursorKind kind) const;

  // Each error starts with its file and line.
  [[nodiscard]] Strings errors() const;
  [[nodiscard]] bool has_fatal_error() const;  // A missing header gives one.
  [[nodiscard]] std::set<unsigned> lines_with_errors() const;
  [[nodiscard]] std::vector<Token> tokens(CXCursor cursor) const;
  [[nodiscard]] std::vector<Directive> directives(CXFile file) const;

 private:
  std::unique_ptr<void, decltype(&clang_disposeIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, decltype(&clang_disposeTranslationUnit)> unit_;
  Cursors top_level_;
};

std::string take(CXString string);
std::string name_of(CXCursor cursor);
Cursors children_of(CXCursor cursor);
Cursors children_of(CXCursor cursor, CXCursorKind kind);
// Returns the declarations among the cursors, with those inside extern "C" in their places.
Cursors declarations_among(const Cursors& cursors);

// Replaces libclang's spellings of unnamed types, which hold a path, with "(unnamed)".
std::string without_paths(std::string text);

bool has_attribute(CXCursor cursor, CXCursorKind kind);
bool same(CXCursor first, CXCursor second);

// The hash and the equality for a table in which all declarations of one entity are the same key.
struct SameEntity {
  std::size_t operator()(CXCursor cursor) const {
    return clang_hashCursor(clang_getCanonicalCursor(cursor));
  }
  bool operator()(CXCursor first, CXCursor second) const { return same(first, second); }
};

// For a location inside a macro's expansion, returns the place where the macro was used.
FileOffset offset_of(CXSourceLocation location);

// Returns the value of an expression, or of a variable's initialiser.
std::optional<std::int64_t> integer_value(CXCursor cursor);

// Returns that value as a C literal if it is an integer or a finite double, and "" otherwise.
std::string number_literal(CXCursor cursor);

// Strips the implicit conversions and the parentheses from an expression.
CXCursor bare_expression(CXCursor cursor);

}  // namespace gpushim::gen
