// What a C library's headers give only to C++.
#include "scan/findings.hpp"
#include "scan/identity.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

// C++ may say `x` where C must say `struct x`.
std::string meaning_of(Type type) {
  walk(type, [](Type& part) {
    if (part.is_tag() && !part.layout) part.kind = Type::Kind::named;
  });
  return identity_of(std::move(type));
}

template <typename AnyType>
AnyType* first_definition_in(AnyType& type, const std::string& name = "") {
  AnyType* found = nullptr;
  walk(type, [&](AnyType& part) {
    if (found == nullptr && part.layout && !part.name.empty() &&
        (name.empty() || part.name == name))
      found = &part;
  });
  return found;
}

class Reduction {
 public:
  Reduction(Findings& cxx, Findings& c) : cxx_(cxx), c_(c) {
    for (Finding& finding : c.declarations) {
      Declaration& declaration = finding.declaration;
      if (declaration.kind == Kind::include) c_includes_.insert(declaration.name);
      if (!declaration.has_type()) continue;
      // A tag's bare name may also be that of a typedef or a function, which then wins.
      if (declaration.kind != Kind::tag) in_c_[declaration.name] = &declaration;
      for (const std::string& name : names_in(declaration)) in_c_.emplace(name, &declaration);
    }
    for (const Omission& omission : c.omissions) {
      if (omission.kind != Omission::Kind::macro) omitted_in_c_.insert(omission.name);
    }
  }

  void run() {
    reduce_omissions();
    std::erase_if(cxx_.declarations, [&](const Finding& finding) {
      return finding.declaration.has_type() && omitted_in_c_.contains(finding.declaration.name);
    });
    bool has_additions = false;
    for (Finding& finding : cxx_.declarations) {
      Declaration& declaration = finding.declaration;
      if (!declaration.has_type()) continue;
      Declaration* in_c = counterpart_of(declaration);
      if (in_c == nullptr) {
        has_additions = true;
        continue;
      }
      join_with(*in_c, declaration);
      // The copy stays, so that the additions that follow it here follow it after the merge.
      declaration = *in_c;
    }
    if (!has_additions) drop_includes();
    mark_lost_constructors();
  }

 private:
  void reduce_omissions() {
    std::erase_if(cxx_.omissions, [&](const Omission& omission) {
      return omission.kind != Omission::Kind::macro && omitted_in_c_.contains(omission.name);
    });
    for (Omission& omission : cxx_.omissions) {
      if (omission.is_unsupported && omission.kind != Omission::Kind::cxx_members &&
          in_c_.contains(omission.name))
        omission.reason += " in C++, so only the C declaration is bound";
    }
  }

  [[nodiscard]] Declaration* counterpart_of(const Declaration& declaration) const {
    if (declaration.kind == Kind::deleted_overload) return nullptr;
    const Type* definition = first_definition_in(declaration.type);
    if (definition != nullptr && in_c_.contains("tag " + definition->name))
      return in_c_.at("tag " + definition->name);
    for (const std::string& name : names_in(declaration)) {
      const auto found = in_c_.find(name);
      if (found == in_c_.end()) continue;
      // C++ may define a record that is opaque to C.
      const Declaration& other = *found->second;
      const bool only_names_it =
          other.type.is_tag() && !other.type.layout && other.type.name == declaration.name;
      if (declaration.kind != Kind::tag || !(only_names_it || other.is_callable()))
        return found->second;
    }
    return nullptr;
  }

  void join_with(Declaration& in_c, const Declaration& sighting) {
    const Type* seen = first_definition_in(sighting.type);
    Type* known = seen != nullptr ? first_definition_in(in_c.type, seen->name) : nullptr;
    if (known == nullptr) {
      seen = &sighting.type;
      known = &in_c.type;
    }
    const bool is_bare_name =
        sighting.is_type() && seen->is_tag() && !seen->layout && seen->name == sighting.name;
    if (meaning_of(*known) == meaning_of(*seen) && in_c.label == sighting.label) {
      take_cxx_details(*known, *seen);
      walk(*seen, [&](const Type& part) { joined_.insert(part.layout ? part.name : ""); });
    } else if (!is_bare_name) {
      cxx_.omissions.push_back({sighting.is_type()       ? Omission::Kind::type
                                : sighting.is_callable() ? Omission::Kind::function
                                                         : Omission::Kind::variable,
                                sighting.name, sighting.file,
                                "it differs in C++, and only the C declaration is bound", "",
                                true});
    }
  }

  // A header that only C++ includes must be installed wherever ours is used, so it needs a reason.
  void drop_includes() {
    std::erase_if(cxx_.declarations, [&](const Finding& finding) {
      const Declaration& include = finding.declaration;
      if (include.kind != Kind::include || c_includes_.contains(include.name)) return false;
      const bool is_standard = !contains(include.name, '.');
      cxx_.omissions.push_back({Omission::Kind::header, include.name, include.file,
                                "only C++ includes it, and nothing that is bound needs it", "",
                                !is_standard});
      return true;
    });
  }

  void mark_lost_constructors() {
    for (Finding& finding : c_.declarations) {
      walk(finding.declaration.type, [&](Type& type) {
        if (!type.fields.empty() && !joined_.contains(type.name) &&
            cxx_.records_with_constructors.contains(type.name))
          type.lacks_constructors = true;
      });
    }
  }

  Findings& cxx_;
  Findings& c_;
  std::map<std::string, Declaration*> in_c_;  // By each of names_in.
  std::set<std::string> omitted_in_c_;
  std::set<std::string> c_includes_;
  std::set<std::string> joined_;  // The records that have all that C++ gives them.
};

}  // namespace

void reduce_to_additions(const View& view, Findings& cxx, Findings& c) {
  if (!view.has_macros) {
    std::erase_if(cxx.declarations,
                  [](const Finding& finding) { return finding.declaration.kind == Kind::macro; });
    std::erase_if(cxx.omissions,
                  [](const Omission& omission) { return omission.kind == Omission::Kind::macro; });
  }
  Reduction(cxx, c).run();
}

}  // namespace gpushim::gen
