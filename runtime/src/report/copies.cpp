// Lists the copies of a library on this machine, for `gpushim info`.
#include "../call/library.hpp"
#include "../search/candidate_check.hpp"
#include "../search/file_names.hpp"
#include "../search/search_paths.hpp"
#include "../support/paths.hpp"

namespace gpushim::detail {

void for_each_copy(gpushim_library& library, void (*visit)(const char* path, void* context),
                   void* context) {
  Arena arena;
  const SearchPaths& paths = library.description->paths;
  const Settings settings = settings_of(library);
  CandidateCheck check(arena, *library.description, settings);
  const Strings folders = all_search_folders(arena, paths, settings);
  // The sonames come first, so that a file is listed under the name that programs use.
  Strings names = file_names_for(arena, paths, check.versions());
  if (*paths.any_version != '\0') names.add(paths.any_version);
  Strings seen(arena);
  for (const char* name : names) {
    for (const char* folder : folders) {
      for (const char* path : os::find_paths(arena, path_in(arena, folder, ""), file_name(name))) {
        const char* file = os::real_path(arena, path);
        if (contains(seen, file)) continue;
        seen.add(file);
        if (check.check_file(path) == CandidateCheck::Verdict::usable) visit(path, context);
      }
    }
  }
}

}  // namespace gpushim::detail
