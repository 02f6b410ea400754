#include "emit/parts.hpp"

namespace gpushim::gen {
namespace {

using Kind = Declaration::Kind;

bool needs_parts(const Binding& binding) {
  const auto& headers = binding.spec.headers;
  const auto is_hidden = [](const Declaration& declaration) {
    return !declaration.vendor_when.empty();
  };
  // With differing majors, the whole header makes a program link the binding, and a part does not.
  return binding.api.includes_in_place &&
         (headers.size() > 1 || headers.front().public_names().size() > 1 ||
          !binding.differing().empty() || std::ranges::any_of(binding.api.declarations, is_hidden));
}

}  // namespace

std::string part_path(const std::string& binding, const std::string& file) {
  std::string inside = replace_all(std::filesystem::path(file).relative_path(), "../", "__/");
  inside = replace_all(inside, "\"", "%22");  // Parts include each other by names in quotes.
  return fmt::format("gpushim/{}/{}{}", binding, inside, inside.ends_with(".h") ? "" : ".h");
}

std::string whole_path(const Binding& binding, const Header& header) {
  return "gpushim/" + binding.name() + header.suffix + ".h";
}

Parts::Parts(const Binding& binding) : binding_(binding) {
  if (!needs_parts(binding)) return;
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.retired) continue;
    by_file_[declaration.file].push_back(&declaration);
    if (declaration.kind == Kind::include && binding.spec.header_of(declaration.name) != nullptr) {
      by_file_[declaration.name];
      includes_[declaration.file].push_back(declaration.name);
    }
    if (declaration.kind != Kind::type_name) continue;
    Strings& homes = typedef_homes_[declaration.name];
    if (binding.api.holds(declaration.vendor_when, binding.api.views.front()))
      homes.push_back(declaration.file);
  }
  for (const Declaration& declaration : binding.api.declarations) {
    if (declaration.retired) place_retired(declaration);
  }
}

// Programs that include the vendor's file name keep what the vendor has dropped, if that needs
// nothing that the file does not show.
void Parts::place_retired(const Declaration& retired) {
  if (retired.kind == Kind::type_name) typedef_homes_[retired.name];
  for (const std::string& file : binding_.spec.owner_of(retired.file).public_names()) {
    const std::set<std::string> files = reached_from(file);
    if (!retired.vendor_when.empty() || !by_file_.contains(file) || !files.contains(retired.file) ||
        !typedefs_missing(retired, files).empty())
      continue;
    by_file_[file].push_back(&retired);
    if (retired.kind == Kind::type_name) typedef_homes_[retired.name].push_back(file);
    return;
  }
  left_over_.push_back(&retired);
}

std::set<std::string> Parts::typedefs_missing(const Declaration& user,
                                              const std::set<std::string>& files) const {
  std::set<std::string> missing;
  walk(user.type, [&](const Type& type) {
    const auto homes =
        type.kind == Type::Kind::named ? typedef_homes_.find(type.name) : typedef_homes_.end();
    if (homes != typedef_homes_.end() &&
        std::ranges::none_of(homes->second,
                             [&](const std::string& home) { return files.contains(home); }))
      missing.insert(type.name);
  });
  return missing;
}

std::set<std::string> Parts::reached_from(const std::string& file) const {
  std::set<std::string> reached{file};
  for (Strings waiting{file}; !waiting.empty();) {
    const auto included = includes_.find(waiting.back());
    waiting.pop_back();
    for (const std::string& name : included != includes_.end() ? included->second : Strings{}) {
      if (reached.insert(name).second) waiting.push_back(name);
    }
  }
  return reached;
}

Strings Parts::needed_before(const std::string& file) const {
  Strings needed;
  const std::set<std::string> files = reached_from(file);
  for (const Declaration& user : binding_.api.declarations) {
    if (user.retired || !files.contains(user.file)) continue;
    for (const std::string& name : typedefs_missing(user, files)) {
      const Strings& homes = typedef_homes_.at(name);
      if (!homes.empty() && !contains(needed, homes.front())) needed.push_back(homes.front());
    }
  }
  return needed;
}

Declarations Parts::left_over(const Header& header) const {
  Declarations found = left_over_;
  std::erase_if(found, [&](const Declaration* retired) {
    return binding_.spec.header_of(retired->file) != &header;
  });
  return found;
}

}  // namespace gpushim::gen
