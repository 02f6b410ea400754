// What the library is called on each operating system, and where it may be.
#include <fmt/format.h>

#include "emit/emit.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* by_system = R"(#if defined(_WIN32)
{}#elif defined(__APPLE__)
{}#else
{}#endif
)";

constexpr const char* one_system = R"(    {{/* names */ {names},
     /* stem */ "{stem}",
     /* relatives */ "{relatives}",
     /* siblings */ {siblings},
     /* companion */ "{companion}",
     /* root_folders */ {root_folders},
     /* folders */ {folders}}},
)";

struct Naming {
  Strings pairs;  // As the runtime's Places has them.
  std::string stem;
  std::string relatives;
};

// The runtime fills these in with the version of the library that it wants or has found.
std::string with_marks(const std::string& name) {
  return replace_all(replace_all(name, "{major}", "#"), "{minor}", "%");
}

Naming from_soname(const LibrarySpec& library) {
  Naming naming;
  naming.stem = library.name.substr(0, library.name.find(".so")) + ".so";
  naming.relatives = literal_glob(naming.stem) + ".[0-9]*";
  if (library.has_majors()) naming.pairs = {"#", with_marks(library.name)};
  if (!library.has_majors() && library.name != naming.stem) naming.pairs = {"-", library.name};
  naming.pairs.insert(naming.pairs.end(), {"-", naming.stem});
  return naming;
}

Naming from_names(const LibrarySpec& library, const Places& places, const std::string& ending) {
  Naming naming;
  std::optional<std::string> stem;
  const auto add = [&](const std::string& version, const std::string& name) {
    naming.pairs.insert(naming.pairs.end(), {version, version == "#" ? with_marks(name) : name});
    const std::string file = name.substr(name.find_last_of("/\\") + 1);
    const std::string start = file.substr(0, file.find_first_of("{*?["));
    if (!stem) stem = start;
    stem->erase(std::ranges::mismatch(*stem, start).in1, stem->end());
  };
  for (const std::string& name : places.names)
    add(library.has_majors() && name.find("{major}") != std::string::npos ? "#" : "-", name);
  for (const auto& [version, names] : places.names_by_version) {
    for (const std::string& name : names) add(version, name);
  }
  naming.stem = stem.value_or("");
  if (library.has_majors() && !naming.stem.empty())
    naming.relatives = naming.stem + "[0-9_.]*" + ending;
  return naming;
}

std::string emit_system(const Binding& binding, const Places& places, const Naming& naming) {
  const bool is_a_start =
      !places.companion.empty() && places.companion.find("{major}") == std::string::npos;
  return fmt::format(
      one_system, "names"_a = emit_list(binding, naming.pairs, 2), "stem"_a = escape(naming.stem),
      "relatives"_a = escape(naming.relatives), "siblings"_a = emit_list(binding, places.siblings),
      "companion"_a = escape(with_marks(places.companion) + (is_a_start ? "#.%" : "")),
      "root_folders"_a = emit_list(binding, places.root_folders),
      "folders"_a = emit_list(binding, places.folders));
}

}  // namespace

std::string emit_places(const Binding& binding) {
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
