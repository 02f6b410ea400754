#include "generator/mutated_header.hpp"

#include <fmt/core.h>

#include "base/text.hpp"

namespace gpushim::test {
namespace {

// The standard's distributions differ between C++ libraries, and a seed must mean one thing.
std::size_t below(std::size_t limit, std::mt19937& random) { return random() % limit; }

template <typename List>
auto anywhere_in(List& list, std::mt19937& random) {
  return list.begin() + static_cast<std::ptrdiff_t>(below(list.size(), random));
}

const Words filler_types{"char", "short", "int", "unsigned int", "long long"};
const Words member_types = filler_types + Words{"float", "double", "const char*"};

// Programs use all of these, whatever the names suggest.
const Words member_names{"reservedBytes", "preserved", "unused_slots", "keypad", "width"};
const Words enumerator_names{"RESERVED_NOW", "IS_PRESERVED", "HANDLE_UNUSED",
                             "THREAD_COUNT", "SIZE_MAX",     "APPEND"};

bool is_filler(const std::string& name) { return gen::matches_any({"reserved[0-9]"}, name); }

}  // namespace

Specimen::Specimen(int number, std::mt19937& random)
    : number_(std::to_string(number)),
      spelling_(below(3, random)),
      route_(static_cast<Route>(below(4, random))),
      has_count_(below(2, random) == 0) {
  for (const std::string& name : member_names) {
    if (below(4, random) == 0) {
      const std::string& type = *anywhere_in(filler_types, random);
      members_.push_back({type, fmt::format("reserved{}", members_.size()), below(4, random)});
    } else if (members_.size() < 2 || below(2, random) == 0) {
      members_.push_back(random_member(name, random));
    }
  }
  enumerators_.emplace_back("PLAIN");
  for (const std::string& name : enumerator_names) {
    if (below(2, random) == 0) enumerators_.push_back(name);
  }
}

Specimen::Member Specimen::random_member(const std::string& name, std::mt19937& random) {
  if (below(5, random) == 0) return {"int", name, 0, 2 + below(20, random)};
  const std::string& type = *anywhere_in(member_types, random);
  return {type, name, below(4, random) == 0 ? 1 + below(3, random) : 0};
}

void Specimen::edit_members(std::mt19937& random) {
  const auto member = anywhere_in(members_, random);
  switch (below(9, random)) {
    case 0:
      members_.insert(member, random_member("added", random));
      break;
    case 1:
      members_.push_back(random_member("added", random));
      break;
    case 2:
      members_.push_back({"char", "added", below(200, random)});
      break;
    case 3:
      members_.erase(member);
      break;
    case 4:
      std::iter_swap(member, anywhere_in(members_, random));
      break;
    case 5:
      if (member->bits == 0) member->type = *anywhere_in(member_types, random);
      break;
    case 6:
      ++(member->bits != 0 ? member->bits : member->length);
      break;
    case 7:
      attribute_ = below(2, random) == 0 ? "packed" : "aligned(16)";
      break;
    default:
      // Puts reserved space to use.
      const auto filler = std::ranges::find_if(members_, is_filler, &Member::name);
      if (filler == members_.end()) break;
      const Member added{filler->type, "added"};
      if (filler->length > 1) {
        --filler->length;
        members_.insert(filler, added);
      } else {
        *filler = added;
      }
  }
}

Specimen Specimen::mutated(std::mt19937& random) const {
  Specimen copy = *this;
  Words& enumerators = copy.enumerators_;
  const auto enumerator = anywhere_in(enumerators, random);
  switch (below(10, random)) {
    case 0:
      enumerators.emplace_back("ADDED");
      break;
    case 1:
      enumerators.insert(enumerator, "ADDED");
      break;
    case 2:
      std::iter_swap(enumerator, anywhere_in(enumerators, random));
      break;
    default:
      copy.edit_members(random);
  }
  return copy;
}

std::string Specimen::record() const {
  std::string body;
  for (const Member& member : members_) {
    body += fmt::format(" {} {}", member.type, member.name);
    if (member.length != 0) body += fmt::format("[{}]", member.length);
    body += member.bits != 0 ? fmt::format(" : {};", member.bits) : ";";
  }
  const Words spellings{"typedef struct {{{0} }} {1} part#;\n",
                        "typedef struct part#_st {{{0} }} {1} part#_v1;\ntypedef part#_v1 part#;\n",
                        "typedef struct part# part#;\nstruct part# {{{0} }} {1};\n"};
  return fmt::format(fmt::runtime(spellings.at(spelling_)), body,
                     attribute_.empty() ? "" : "__attribute__((" + attribute_ + "))");
}

std::string Specimen::declarations() const {
  const Words wholes{
      "typedef part# whole#;\n", "typedef part# whole#;\n",
      "typedef struct { char tag; part# p; } whole#;\n",
      "typedef struct { int tag; union { long long pad[20]; part# p; }; } whole#;\n"};
  const std::string text = record() + wholes.at(static_cast<std::size_t>(route_)) +
                           "typedef enum { KIND#_" + gen::join(enumerators_, ", KIND#_") +
                           (has_count_ ? ", KIND#_COUNT" : "") + " } kind#;\n" +
                           (route_ == Route::callback ? "void use#(void (*)(whole#*, kind#));\n"
                                                      : "void use#(whole#*, kind#);\n");
  return gen::replace_all(text, "#", number_);
}

std::string Specimen::measurements() const {
  const std::string path = route_ >= Route::member ? "p." : "";
  std::string text = "{\nconst char* function = \"use#\";\nwhole# it;\nSIZE(whole#);\n";
  if (route_ == Route::padded_union) text += "BYTES(reserved, pad, pad[0]);\n";
  for (const Member& member : members_) {
    const std::string name = path + member.name;
    text += member.bits != 0 ? fmt::format("BITS({});\n", name)
                             : fmt::format("BYTES({}, {}, {}{});\n",
                                           is_filler(member.name) ? "reserved" : "field", name,
                                           name, member.length != 0 ? "[0]" : "");
  }
  for (const std::string& name : enumerators_) text += "VALUE(KIND#_" + name + ");\n";
  return gen::replace_all(text + "}\n", "#", number_);
}

std::string measuring_program(const std::vector<Specimen>& specimens) {
  std::string text = R"(#include <stdio.h>
#include <string.h>
#include "tiny.h"

static void print_ones(const char* function, const char* role, const char* name, const void* data,
                       size_t size, int type_class) {
  size_t first = 0, count = 0;
  for (size_t bit = 0; bit < size * 8; ++bit) {
    if ((((const unsigned char*)data)[bit / 8] >> bit % 8 & 1) && count++ == 0) first = bit;
  }
  printf("%s %s %s %zu %zu %d\n", function, role, name, first, count, type_class);
}

#define SIZE(type) printf("%s size whole %zu %zu 0\n", function, sizeof(type), _Alignof(type))
#define VALUE(name) printf("%s value %s %d 0 0\n", function, #name, name)
#define BITS(name) \
  memset(&it, 0, sizeof it), it.name = -1, print_ones(function, "field", #name, &it, sizeof it, 0)
#define BYTES(role, name, element)                                  \
  memset(&it, 0, sizeof it), memset(&it.name, 255, sizeof it.name), \
  print_ones(function, #role, #name, &it, sizeof it,                \
             2 * __builtin_classify_type(it.element) + (sizeof #name != sizeof #element))

int main(void) {
)";
  for (const Specimen& specimen : specimens) text += specimen.measurements();
  return text + "}\n";
}

}  // namespace gpushim::test
