// A program may include an earlier release of the vendor's header before ours. That header lacks
// the types that came later, so each of those gets a test for whether it is declared.
#include "upgrade/history.hpp"

namespace gpushim::gen {
namespace {

// The scans of one major, and the names that each has.
class Releases {
 public:
  Releases(const Api& api, const std::vector<Api>& known) : newest_(api.version) {
    for (const Api& other : known) {
      if (other.version.major != api.version.major) continue;
      Release& release = releases_.emplace_back();
      release.version = other.version;
      for (const Declaration& declaration : other.declarations) {
        release.names.insert(declaration.name);
        release.files.insert(declaration.file);
        if (!declaration.shown_by.empty()) stored_.emplace(declaration.name, declaration.shown_by);
      }
    }
  }

  // Returns the positions of the scans that have the declaration's file, but not its name.
  [[nodiscard]] std::set<std::size_t> lacking(const Declaration& declaration) const {
    std::set<std::size_t> found;
    for (std::size_t index = 0; index < releases_.size(); ++index) {
      const Release& release = releases_[index];
      if (release.files.contains(declaration.file) && !release.names.contains(declaration.name))
        found.insert(index);
    }
    return found;
  }

  [[nodiscard]] Version first_with(const std::string& name) const {
    Version first = newest_;
    for (const Release& release : releases_) {
      if (release.names.contains(name)) first = std::min(first, release.version);
    }
    return first;
  }

  // Returns the test that an earlier upgrade gave the type, from scans that may not be at hand now.
  [[nodiscard]] std::string stored_test(const std::string& name) const {
    const auto found = stored_.find(name);
    return found != stored_.end() ? found->second : "";
  }

 private:
  struct Release {
    Version version;
    std::set<std::string> names;
    std::set<std::string> files;
  };

  Version newest_;
  std::vector<Release> releases_;
  std::map<std::string, std::string> stored_;
};

// Tests for the nearest constant of the type's header that came in the same release.
std::string test_by_neighbour(const Api& api, std::size_t position, const Releases& releases) {
  const Declaration& type = api.declarations[position];
  const std::set<std::size_t> lacking = releases.lacking(type);
  for (std::size_t distance = 1; distance < api.declarations.size(); ++distance) {
    // An index before the start wraps round, and so is past the end too.
    for (const std::size_t index : {position - distance, position + distance}) {
      if (index >= api.declarations.size()) continue;
      const Declaration& macro = api.declarations[index];
      if (macro.kind == Declaration::Kind::macro && macro.value && !macro.retired &&
          macro.file == type.file && (macro.when.empty() || macro.when == type.when) &&
          releases.lacking(macro) == lacking) {
        return "defined(" + macro.name + ")";
      }
    }
  }
  return "";
}

}  // namespace

void mark_new_types(Api& api, const Spec& spec, const std::vector<Api>& known) {
  const Releases releases(api, known);
  for (std::size_t position = 0; position < api.declarations.size(); ++position) {
    Declaration& type = api.declarations[position];
    if (!type.is_type() || type.retired) continue;
    if (releases.lacking(type).empty()) {
      type.shown_by = releases.stored_test(type.name);
    } else if (spec.version.at_least.empty()) {
      type.shown_by = test_by_neighbour(api, position, releases);
    } else {
      type.shown_by = releases.first_with(type.name).fill(spec.version.at_least);
    }
  }
}

}  // namespace gpushim::gen
