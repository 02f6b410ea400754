#include "bind/random_header.hpp"

#include <fmt/core.h>
#include <random>

#include "support/process.hpp"

namespace gpushim::test {
namespace {

class Author {
 public:
  explicit Author(unsigned seed) : random_(seed) {}

  void add_declaration() {
    const std::string name = fresh("n");
    header_.names.insert(name);
    const unsigned kind = below(10);
    header_.text += kind < 5   ? record(name)
                    : kind < 6 ? enumeration(name)
                    : kind < 8 ? type_name(name)
                               : function(name);
  }

  [[nodiscard]] const RandomHeader& header() const { return header_; }

 private:
  unsigned below(std::size_t limit) { return static_cast<unsigned>(random_() % limit); }
  bool one_in(unsigned count) { return below(count) == 0; }
  std::string any_of(const Words& choices) { return choices.at(below(choices.size())); }
  std::string fresh(const std::string& start) { return start + std::to_string(++count_); }
  std::string maybe(unsigned one_of, const std::string& text) { return one_in(one_of) ? text : ""; }
  std::string aligned() { return fmt::format(" __attribute__((aligned({})))", 1U << below(7)); }

  // Returns a type that a field, a parameter or a result can have.
  std::string value_type() { return any_of(one_in(2) && !known_.empty() ? known_ : built_in_); }

  // Each step is a statement of its own, so that the order of the draws is fixed.
  std::string declarator(std::string text, int depth, bool may_be_array) {
    for (bool is_array = may_be_array && one_in(4); is_array; is_array = one_in(3))
      text += fmt::format("[{}]", 1 + below(3));
    if (depth > 0 && one_in(8)) {
      text = "(*" + text + ")" + parameters(depth - 1);
      return declarator(text, depth - 1, false);
    }
    if (depth > 0 && one_in(12)) return declarator("(*" + text + ")[2]", depth - 1, true);
    if (!one_in(3)) return value_type() + " " + text;
    text = " *" + text;
    text = (one_in(4) ? "void" : value_type()) + text;
    return any_of({"", "", "const ", "volatile "}) + text;
  }

  std::string parameters(int depth) {
    Words names{"class", "new", "this", "template", "first", "second", "third"};
    std::string text;
    for (unsigned left = below(6); left > 0; --left) {
      const auto name = names.begin() + below(names.size());
      const std::string chosen = one_in(4) ? "" : *name;
      names.erase(name);
      text += (text.empty() ? "" : ", ") + declarator(chosen, depth, true);
    }
    return text.empty() ? "(void)" : "(" + text + maybe(6, ", ...") + ")";
  }

  std::string bit_field(bool may_be_unnamed) {
    const unsigned size = below(4);
    const std::string type =
        any_of({"signed ", "unsigned "}) + Words{"char", "short", "int", "long long"}.at(size);
    if (may_be_unnamed && one_in(4)) return fmt::format("{} : {}", type, below(8U << size));
    const std::string name = fresh("f");
    return fmt::format("{} {} : {}", type, name, 1 + below(8U << size));
  }

  std::string fields(int depth) {
    std::string text;
    for (unsigned left = 1 + below(5); left > 0; --left) {
      if (one_in(4)) {
        text += bit_field(!text.empty());
      } else if (depth > 0 && one_in(6)) {
        text += any_of({"struct", "union"});
        text += maybe(4, " __attribute__((packed))") + " {";
        text += fields(depth - 1) + "} ";
        text += one_in(2) ? "" : fresh("f");
      } else {
        text += declarator(fresh("f"), 2, true);
        text += one_in(8) ? aligned() : "";
        text += maybe(10, " __attribute__((packed))");
      }
      text += "; ";
    }
    return text;
  }

  std::string record(const std::string& name) {
    const std::string keyword = one_in(4) ? "union" : "struct";
    std::string text = keyword + maybe(4, " __attribute__((packed))");
    text += one_in(6) ? aligned() : "";
    const bool has_typedef = one_in(2);
    text += (has_typedef ? "" : " " + name) + " { " + fields(2);
    const bool is_flexible = keyword == "struct" && one_in(8);
    if (is_flexible) text += any_of(built_in_) + " rest[]; ";
    text = has_typedef ? "typedef " + text + "} " + name + ";\n" : text + "};\n";
    if (!is_flexible) known_.push_back(has_typedef ? name : keyword + " " + name);
    return one_in(4)
               ? fmt::format("#pragma pack(push, {})\n{}#pragma pack(pop)\n", 1U << below(5), text)
               : text;
  }

  std::string enumeration(const std::string& name) {
    std::string text = "enum" + maybe(3, " __attribute__((packed))") + " " + name + " {";
    for (unsigned left = 1 + below(3); left > 0; --left) {
      text += fresh(" E");
      text += any_of({" = 0", " = -1", " = 200", " = -200", " = 70000", " = 0x80000000u",
                      " = 1LL << 40"}) +
              ",";
    }
    known_.push_back("enum " + name);
    return text + " };\n";
  }

  std::string type_name(const std::string& name) {
    const bool may_be_array = one_in(2);
    const std::string text = "typedef " + declarator(name, 2, may_be_array) + ";\n";
    if (!may_be_array) known_.push_back(name);
    return text;
  }

  std::string function(const std::string& name) {
    const std::string text = declarator(name + parameters(2), 1, false);
    return text + maybe(6, " __asm__(\"" + name + "_v2\")") + ";\n";
  }

  std::mt19937 random_;
  int count_ = 0;
  RandomHeader header_{"#include <stddef.h>\n#include <stdint.h>\n", {}};
  Words known_;
  const Words built_in_{"char",  "unsigned char", "short",    "int",    "unsigned",
                        "long",  "long long",     "float",    "double", "long double",
                        "_Bool", "size_t",        "uint16_t", "int64_t"};
};

}  // namespace

RandomHeader random_header(unsigned seed, int count) {
  Author author(seed);
  for (int index = 0; index < count; ++index) author.add_declaration();
  return author.header();
}

}  // namespace gpushim::test
