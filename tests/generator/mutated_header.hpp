// Random declarations, random edits to them, and a C program that prints what the compiler makes of
// them. It knows nothing of how gpushim compares headers.
#pragma once

#include <random>

#include "support/process.hpp"

namespace gpushim::test {

// A struct and an enum, and one function that leads to both.
class Specimen {
 public:
  Specimen(int number, std::mt19937& random);

  // Returns a copy with one edit.
  [[nodiscard]] Specimen mutated(std::mt19937& random) const;

  [[nodiscard]] std::string function() const { return "use" + number_; }
  [[nodiscard]] std::string declarations() const;

  // Returns statements that print a line for each fact: "FUNCTION ROLE NAME FIRST COUNT CLASS". The
  // role is size, value, field or reserved. A field's FIRST and COUNT are in bits.
  [[nodiscard]] std::string measurements() const;

 private:
  struct Member {
    std::string type;
    std::string name;
    std::size_t length = 0;  // Set for an array.
    std::size_t bits = 0;    // Set for a bit-field.
  };

  // How the function reaches the struct.
  enum class Route : std::uint8_t { pointer, callback, member, padded_union };

  static Member random_member(const std::string& name, std::mt19937& random);
  void edit_members(std::mt19937& random);
  [[nodiscard]] std::string record() const;

  std::string number_;
  std::vector<Member> members_;
  std::string attribute_;
  std::size_t spelling_;
  Route route_;
  Words enumerators_;
  bool has_count_;
};

// Returns the whole program for a header of these specimens.
std::string measuring_program(const std::vector<Specimen>& specimens);

}  // namespace gpushim::test
