#include "scan/condition.hpp"

#include <bit>

#include "base/text.hpp"

namespace gpushim::gen {
namespace {

constexpr std::size_t most_terms_in_a_conjunction = 3;

std::string bracketed(const std::string& text) { return "(" + text + ")"; }

Condition negation(const Condition& term) {
  const bool simple = term.text.find_first_of(" <>=&|") == std::string::npos;
  return {"!" + (simple ? term.text : bracketed(term.text)), ~term.holds_in};
}

class ConjunctionSearch {
 public:
  ConjunctionSearch(const std::vector<Condition>& literals, ViewSet wanted, ViewSet unwanted)
      : literals_(literals), wanted_(wanted), unwanted_(unwanted) {}

  // Returns the conjunction that holds in most of the wanted views, and in no unwanted one.
  Condition best() {
    for (std::size_t length = 1; length <= most_terms_in_a_conjunction; ++length) {
      extend(0, length, ~ViewSet{0});
    }
    return best_;
  }

 private:
  void extend(std::size_t first, std::size_t more, ViewSet holds_in) {
    if (std::popcount(holds_in & wanted_) <= std::popcount(best_.holds_in & wanted_)) return;
    if (more == 0) {
      if ((holds_in & unwanted_) == 0) best_ = {join(chosen_, " && "), holds_in};
      return;
    }
    for (std::size_t index = first; index < literals_.size(); ++index) {
      chosen_.push_back(literals_[index].text);
      extend(index + 1, more - 1, holds_in & literals_[index].holds_in);
      chosen_.pop_back();
    }
  }

  const std::vector<Condition>& literals_;
  ViewSet wanted_;
  ViewSet unwanted_;
  Strings chosen_;
  Condition best_;
};

}  // namespace

std::optional<Condition> separate(const std::vector<Condition>& terms, ViewSet wanted,
                                  ViewSet unwanted) {
  if (unwanted == 0) return Condition{"", ~ViewSet{0}};
  std::vector<Condition> literals;
  for (const Condition& term : terms) {
    const bool has_or = term.text.find("||") != std::string::npos;
    literals.push_back({has_or ? bracketed(term.text) : term.text, term.holds_in});
    literals.push_back(negation(term));
  }
  Strings alternatives;
  ViewSet holds_in = 0;
  while ((wanted & ~holds_in) != 0) {
    const Condition next = ConjunctionSearch(literals, wanted & ~holds_in, unwanted).best();
    if (next.text.empty()) return std::nullopt;
    alternatives.push_back(next.text);
    holds_in |= next.holds_in;
  }
  for (std::string& text : alternatives) {
    if (alternatives.size() > 1 && text.find("&&") != std::string::npos) text = bracketed(text);
  }
  return Condition{join(alternatives, " || "), holds_in};
}

}  // namespace gpushim::gen
