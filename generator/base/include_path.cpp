#include "base/include_path.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

// Visits each argument that holds an include folder, with the offset at which the folder starts.
template <typename Arguments, typename Visitor>
void visit_folders(Arguments& arguments, const Visitor& visit) {
  for (auto argument = arguments.begin(); argument != arguments.end(); ++argument) {
    for (const std::string_view option : {"-I", "-isystem", "-iquote", "-idirafter"}) {
      if (!argument->starts_with(option)) continue;
      if (*argument != option) {
        visit(*argument, option.size());
      } else if (argument + 1 != arguments.end()) {
        visit(*++argument, 0);
      }
      break;
    }
  }
}

fs::path plain(const fs::path& folder) {
  return (fs::absolute(folder) / "").lexically_normal().parent_path();
}

}  // namespace

std::vector<fs::path> folders_in(const Strings& arguments) {
  std::vector<fs::path> folders;
  visit_folders(arguments, [&](const std::string& text, std::size_t start) {
    if (start < text.size()) folders.push_back(plain(text.substr(start)));
  });
  return folders;
}

Strings with_absolute_folders(Strings arguments) {
  visit_folders(arguments, [](std::string& text, std::size_t start) {
    if (start < text.size()) text = text.substr(0, start) + plain(text.substr(start)).string();
  });
  return arguments;
}

bool is_under(const fs::path& file, const fs::path& folder) {
  return file.native().starts_with((folder / "").native());
}

IncludePath::IncludePath(const fs::path& first, const Strings& arguments)
    : folders_(folders_in(arguments)) {
  folders_.insert(folders_.begin(), first);
}

bool IncludePath::has(const std::string& name) const {
  return std::ranges::any_of(folders_,
                             [&](const fs::path& folder) { return fs::exists(folder / name); });
}

std::string IncludePath::name_of(const fs::path& file) const {
  const fs::path normal = file.lexically_normal();
  const fs::path* deepest = nullptr;
  for (const fs::path& folder : folders_) {
    if (is_under(normal, folder) && (deepest == nullptr || is_under(folder, *deepest)))
      deepest = &folder;
  }
  return normal.lexically_relative(deepest != nullptr ? *deepest : first());
}

}  // namespace gpushim::gen
