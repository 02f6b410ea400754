// A C type as its header spells it: a typedef stays a name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace gpushim::gen {

struct Field;
struct Parameter;

struct Enumerator {
  std::string name;
  std::int64_t value = 0;
  bool is_unsigned = false;  // Set only if it is 2^63 or more, so that `value` is negative.
};

// A C++ constructor that does no more than give each field a parameter or a constant.
struct Constructor {
  struct Initialiser {
    std::string field;
    std::string value;
  };

  std::vector<Parameter> parameters;
  std::vector<Initialiser> initialisers;
  bool is_explicit = false;
  bool is_constexpr = false;
  bool is_defaulted = false;
};

// All sizes here are in bytes.
struct Layout {
  std::int64_t size = 0;
  std::int64_t alignment = 0;
  bool over_aligned = false;  // The record asks for more alignment than its fields give it.
  bool packed = false;        // It has the packed attribute.
  std::int64_t pack = 0;      // Under #pragma pack: the largest value that gives this layout.
};

struct Type {
  enum class Kind : std::uint8_t {
    named,
    pointer,
    array,
    vector,
    function,
    struct_,
    union_,
    enum_
  };

  Kind kind = Kind::named;
  std::string name;  // A built-in type, a typedef or a tag. A tag may have none.
  bool is_const = false;
  bool is_volatile = false;
  // The output language would take the name for something else here. A scan never sets this; an
  // emitter does, on its own copy.
  bool clashes = false;

  std::vector<Type> inner;             // The one pointee, element or result type.
  std::optional<std::int64_t> length;  // Elements for an array, and bytes for a vector.
  std::vector<Parameter> parameters;
  bool variadic = false;

  std::optional<Layout> layout;  // Set at the one place that defines a tag.
  std::vector<Field> fields;
  std::vector<Enumerator> enumerators;
  std::vector<Constructor> constructors;
  // The vendor's record has constructors that these are not, so C++ must not fill it from braces.
  bool lacks_constructors = false;

  [[nodiscard]] const Type& target() const { return inner.at(0); }
  [[nodiscard]] bool is_tag() const { return kind >= Kind::struct_; }
};

struct Parameter {
  std::string name;
  Type type;
  std::string default_value;  // Headers give one only when compiled as C++.
};

struct Field {
  std::string name;  // Empty for an anonymous struct or union.
  Type type;
  std::int64_t bit_offset = 0;
  std::optional<std::int64_t> bit_width;
  std::int64_t alignment = 0;  // Set if the field has an alignment attribute.
  bool packed = false;
  std::string default_value;  // As for a parameter.
};

inline constexpr const char* bool_type = "_Bool";

inline constexpr int deepest_type = 64;

// Visits the type and every type within it.
template <typename AnyType, typename Visitor>
void walk(AnyType& type, const Visitor& visit) {
  visit(type);
  for (auto& inner : type.inner) walk(inner, visit);
  for (auto& parameter : type.parameters) walk(parameter.type, visit);
  for (auto& field : type.fields) walk(field.type, visit);
  for (auto& constructor : type.constructors) {
    for (auto& parameter : constructor.parameters) walk(parameter.type, visit);
  }
}

}  // namespace gpushim::gen
