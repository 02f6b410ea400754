// Turns libclang's types into the model's.
#pragma once

#include <deque>
#include <utility>

#include "model/type.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {

bool is_tag(CXCursor cursor);

// Whether the typedef or field is that tag, or pointers to it or arrays of it.
bool is_built_on(CXCursor declarator, CXCursor tag);

bool asks_for_alignment(CXCursor cursor);

// Reads the declarations of one parse, in order. Throws Unsupported.
class TypeReader {
 public:
  // A function, typedef, field or parameter. The definition of `tag` is written into its type.
  Type read_declarator(CXCursor declarator, CXCursor tag = clang_getNullCursor());

  Type read_tag(CXCursor tag);

  // The records, read since the last call, that have constructors or methods.
  Strings take_records_with_members() { return std::exchange(records_with_members_, {}); }

 private:
  struct Declarator {
    std::deque<CXCursor> parameters;
    CXCursor tag;
  };

  Type read(CXType type, Declarator& declarator);
  Type read_unqualified(CXType type, Declarator& declarator);
  Type read_function(CXType type, Declarator& declarator);
  Type refer_to_tag(CXCursor tag);
  void read_fields(CXCursor record, Type& type);
  void remember_typedef(CXCursor declarator, const Type& type);

  // The typedef that stands for a tag: one of the tag's own name, or an unnamed tag's first.
  std::vector<std::pair<CXCursor, std::string>> tag_names_;
  Strings records_with_members_;
};

}  // namespace gpushim::gen
