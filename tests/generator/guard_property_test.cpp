// Edits headers at random, and checks the ABI guard's verdicts against the compiler's layouts.
#include <catch2/catch_test_macros.hpp>
#include <sstream>

#include "abi/compare.hpp"
#include "generator/mutated_header.hpp"
#include "generator/tiny_api.hpp"
#include "support/needs.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

struct Fact {
  std::string role;
  int first = 0;
  int count = 0;
  int type_class = 0;

  bool operator==(const Fact&) const = default;
};

using Facts = std::map<std::string, Fact>;  // By the name of the field or enumerator.

// One version of the header, as the scanner and the compiler each see it.
struct Reading {
  explicit Reading(const std::vector<Specimen>& specimens) {
    std::string header;
    for (const Specimen& specimen : specimens) header += specimen.declarations();
    TinyApi tiny(in_c_linkage(header));
    api = tiny.subject().api;
    const std::string program = tiny.scratch / "measure";
    succeed(compiler("gcc", "gnu11") +
            Words{"-I", tiny.sdk + "/include", "-o", program,
                  tiny.scratch.write("measure.c", measuring_program(specimens))});
    std::istringstream lines(succeed({program}));
    std::string function;
    std::string name;
    for (Fact fact;
         lines >> function >> fact.role >> name >> fact.first >> fact.count >> fact.type_class;)
      facts[function][name] = fact;
  }

  gen::Api api;
  std::map<std::string, Facts> facts;  // By function.
};

bool was_reserved(const Facts& before, const Fact& field) {
  std::set<int> bits;
  for (int bit = 0; bit < field.count; ++bit) bits.insert(field.first + bit);
  for (const auto& [name, fact] : before) {
    if (fact.role != "reserved") continue;
    bits.erase(bits.lower_bound(fact.first), bits.lower_bound(fact.first + fact.count));
  }
  return bits.empty();
}

// An old program works if all that it uses is as it was, and it has zeroed all that is new.
bool breaks_old_programs(const Facts& before, const Facts& after) {
  for (const auto& [name, fact] : before) {
    if (fact.role != "reserved" && (!after.contains(name) || after.at(name) != fact)) return true;
  }
  return std::ranges::any_of(after, [&](const auto& entry) {
    return entry.second.role == "field" && !before.contains(entry.first) &&
           !was_reserved(before, entry.second);
  });
}

void check_seed(unsigned seed) {
  constexpr int specimens = 200;
  std::mt19937 random(seed);
  std::vector<Specimen> originals;
  std::vector<Specimen> mutants;
  mutants.reserve(specimens);
  for (int number = 0; number < specimens; ++number)
    mutants.push_back(originals.emplace_back(number, random).mutated(random));
  const Reading before(originals);
  const Reading after(mutants);
  const auto refused = gen::functions_that_differ(gen::compare(before.api, after.api, {}));
  for (std::size_t index = 0; index < originals.size(); ++index) {
    const std::string function = originals[index].function();
    INFO("seed " << seed << "\n"
                 << originals[index].declarations() << "becomes\n"
                 << mutants[index].declarations());
    CHECK(refused.contains(function) ==
          breaks_old_programs(before.facts.at(function), after.facts.at(function)));
  }
  // The edits must give plenty of each verdict.
  CHECK(refused.size() > specimens / 5);
  CHECK(refused.size() < specimens * 4 / 5);
}

}  // namespace

TEST_CASE("the guard refuses exactly the functions whose layouts or values the compiler changes") {
  const unsigned seeds = is_thorough() ? 25 : 1;
  for (unsigned seed = 1; seed <= seeds; ++seed) check_seed(seed);
}

}  // namespace gpushim::test
