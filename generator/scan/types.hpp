// Turns libclang's types into the model's.
#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>
#include <utility>

#include "model/type.hpp"
#include "scan/clang.hpp"

namespace gpushim::gen {

bool is_tag(CXCursor cursor);

// Whether the typedef or field is that tag, or pointers to it or arrays of it.
bool is_built_on(CXCursor declarator, CXCursor tag);

// Returns null for a type that is not built in.
const char* builtin_name(CXTypeKind kind);

// Reads the declarations of one parse, in order. Throws Unsupported.
class TypeReader {
 public:
  // `supplemented` are the records that get their C++ members from a supplement.
  TypeReader(bool is_cxx, Strings supplemented)
      : is_cxx_(is_cxx), supplemented_(std::move(supplemented)) {}

  // Reads the type of a function, typedef, field or parameter. If `tag` is given, the type holds
  // its definition.
  Type read_declarator(CXCursor declarator, CXCursor tag = clang_getNullCursor());

  // This also reads a function that is declared through a typedef, as in `compare by_name;`.
  Type read_function_declaration(CXCursor function);

  // Reads the parameters of a C++ function or function template. The result is void.
  Type read_overload(CXCursor function, Strings template_parameters);

  // read_tag includes the definition, and refer_to_tag gives only a reference.
  Type read_tag(CXCursor tag);
  Type refer_to_tag(CXCursor tag);

  // Makes each use of the typedef unsupported, or each use of the tag that needs its definition.
  void leave_out(CXCursor declaration);

  // Returns the records, of those read since the last call, whose C++ members are not all bound.
  Strings take_records_with_members() { return std::exchange(records_with_members_, {}); }

 private:
  struct Declarator {
    std::deque<CXCursor> parameters;
    CXCursor tag;
  };

  Type read(CXType type, Declarator& declarator);
  Type read_unqualified(CXType type, Declarator& declarator);
  Type read_typedef_use(CXCursor declaration);
  Type read_function(CXType type, Declarator& declarator);
  Type read_parameter(CXCursor parameter);
  Parameter read_by_value(CXCursor parameter);
  void read_fields(CXCursor record, Type& type);
  void require_definition(CXType type) const;
  void remember_typedef(CXCursor declarator, const Type& type);

  // The typedef that stands for a tag: one of the tag's own name, or an unnamed tag's first.
  std::unordered_map<CXCursor, std::string, SameEntity, SameEntity> tag_names_;
  std::unordered_set<CXCursor, SameEntity, SameEntity> left_out_;
  std::unordered_set<CXCursor, SameEntity, SameEntity> defined_enums_;
  bool is_cxx_;
  Strings supplemented_;
  Strings records_with_members_;
  Strings template_parameters_;
  int depth_ = 0;
};

}  // namespace gpushim::gen
