// What the library is called on each operating system, and where it may be.
#include <fmt/format.h>

#include "emit/assignments.hpp"
#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

constexpr const char* by_system = R"(#if defined(_WIN32)
{}#elif defined(__APPLE__)
{}#else
{}#endif
)";

// What the runtime's FileName stores in place of a version.
constexpr const char* any_major = "#";
constexpr const char* no_version = "-";

// The members of the runtime's SearchPaths that follow from the file names.
struct Naming {
  StringPairs names;
  std::string prefix;
  std::string any_version;
};

// The runtime fills these in with the version of the library that it wants or has found.
std::string with_marks(const std::string& name) {
  return replace_all(replace_all(name, "{major}", "#"), "{minor}", "%");
}

Naming from_soname(const LibrarySpec& library) {
  Naming naming;
  naming.prefix = library.name.substr(0, library.name.find(".so")) + ".so";
  naming.any_version = literal_glob(naming.prefix) + ".[0-9]*";
  if (library.has_majors()) {
    naming.names.emplace_back(any_major, with_marks(library.name));
  } else if (library.name != naming.prefix) {
    naming.names.emplace_back(no_version, library.name);
  }
  naming.names.emplace_back(no_version, naming.prefix);
  return naming;
}

Naming from_names(const LibrarySpec& library, const Places& places, const std::string& ending) {
  Naming naming;
  std::optional<std::string> prefix;
  const auto add = [&](const std::string& version, const std::string& name) {
    naming.names.emplace_back(version, version == any_major ? with_marks(name) : name);
    const std::string file = name.substr(name.find_last_of("/\\") + 1);
    const std::string start = file.substr(0, file.find_first_of("{*?["));
    if (!prefix) prefix = start;
    prefix->erase(std::ranges::mismatch(*prefix, start).in1, prefix->end());
  };
  for (const std::string& name : places.names) {
    const bool has_major = library.has_majors() && name.find("{major}") != std::string::npos;
    add(has_major ? any_major : no_version, name);
  }
  for (const auto& [version, names] : places.names_by_version) {
    for (const std::string& name : names) add(version, name);
  }
  naming.prefix = prefix.value_or("");
  if (library.has_majors() && !naming.prefix.empty())
    naming.any_version = naming.prefix + "[0-9_.]*" + ending;
  return naming;
}

std::string emit_system(const Binding& binding, const Places& places, const Naming& naming) {
  const bool is_a_prefix =
      !places.companion.empty() && places.companion.find("{major}") == std::string::npos;
  Assignments members(binding, "library.paths");
  members.add_pairs("names", naming.names);
  members.add_string("prefix", naming.prefix);
  members.add_string("any_version", naming.any_version);
  members.add_list("siblings", places.siblings);
  members.add_string("companion", with_marks(places.companion) + (is_a_prefix ? "#.%" : ""));
  members.add_list("opens", places.opens);
  Strings may_open = places.may_open;
  std::ranges::transform(may_open, may_open.begin(), with_marks);
  members.add_list("may_open", may_open);
  members.add_list("root_folders", places.root_folders);
  members.add_list("folders", places.folders);
  return members.text();
}

}  // namespace

std::string emit_search_paths(const Binding& binding) {
  const LibrarySpec& library = binding.spec.library;
  return fmt::format(
      by_system,
      emit_system(binding, library.windows, from_names(library, library.windows, ".dll")),
      emit_system(binding, library.macos, from_names(library, library.macos, ".dylib")),
      emit_system(
          binding, library.elf,
          library.name.empty() ? from_names(library, library.elf, "") : from_soname(library)));
}

}  // namespace gpushim::gen
