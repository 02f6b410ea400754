#include "system_search.hpp"

#include "../support/paths.hpp"

namespace gpushim::detail {
namespace {

constexpr const char* by_the_loader = "the system's loader";
constexpr const char* not_on_the_path = "not on the system's library path";

}  // namespace

SystemSearch::SystemSearch(Arena& arena, const Description& description, CandidateCheck& check)
    : arena_(arena),
      description_(description),
      check_(check),
      library_path_(os::library_path(arena)) {}

bool SystemSearch::try_name(const char* name) {
  const std::size_t files_before = check_.files_seen();
  if (os::is_absolute(name)) {
    // On macOS, a system library is in a shared cache and has no file.
    return check_.try_file(name, by_the_loader) ||
           (check_.files_seen() == files_before && try_by_name(name));
  }
  // An unversioned name may lead to any major, so its file must be read before it is opened.
  if (description_.has_majors() && equal(name, description_.paths.prefix)) return try_by_path(name);
  if (!os::library_path_is_complete)
    return (is_safe_by_name(name) && try_by_name(name)) || try_by_path(name);
  if (try_by_path(name)) return true;
  if (check_.files_seen() == files_before) {
    // People search the web for these words, which a direct link would have printed.
    const char* words = os::is_musl ? arena_.format("Error loading shared library %s", name)
                                    : "cannot open shared object file";
    check_.reject(name, GPUSHIM_NOT_INSTALLED,
                  arena_.format("%s (%s: %s)", not_on_the_path, words, std::strerror(ENOENT)));
  }
  return false;
}

// Given a path, the loader opens the file that was checked. Given a name, it might choose another.
bool SystemSearch::try_by_path(const char* name) {
  const std::size_t files_before = check_.files_seen();
  return try_folders(library_path_, name, files_before) ||
         try_folders(os::fallback_folders(arena_, name), name, files_before);
}

bool SystemSearch::try_folders(const Strings& folders, const char* name, std::size_t files_before) {
  for (const char* folder : folders) {
    if (equal(folder, ".")) refuse_working_directory(name);
    // Linux searches a relative folder, but Windows's loader knows nothing of those in PATH.
    if (equal(folder, ".") || (!os::is_absolute(folder) && !os::library_path_is_complete)) continue;
    const bool is_first_choice =
        os::library_path_is_complete && check_.files_seen() == files_before;
    if (check_.try_folders(
            os::with_processor_subfolders(arena_, folder), name,
            is_first_choice ? by_the_loader : "the rest of the system's library path"))
      return true;
  }
  return false;
}

bool SystemSearch::try_by_name(const char* name) {
  const os::OpenResult opened = os::open_library(arena_, name);
  if (opened.handle != nullptr) return check_.try_handle(opened.handle, by_the_loader);
  // The loader's message starts with the name that it was given only if it found no file.
  if (const char* words = after_prefix(opened.error, arena_.format("%s: ", name)))
    check_.reject(name, GPUSHIM_NOT_INSTALLED, arena_.format("%s (%s)", not_on_the_path, words));
  return false;
}

// Whether the first file of that name on the library path may be left to the system's loader.
bool SystemSearch::is_safe_by_name(const char* name) {
  using Verdict = CandidateCheck::Verdict;
  for (const char* folder : library_path_) {
    if (equal(folder, ".") && refuse_working_directory(name)) return false;
    const Verdict verdict = check_.check_file(path_in(arena_, folder, name));
    if (verdict != Verdict::absent) return verdict == Verdict::usable;
  }
  return true;
}

// An empty entry in LD_LIBRARY_PATH is more often a mistake than a wish. Returns whether the file
// is there.
bool SystemSearch::refuse_working_directory(const char* name) {
  const char* path = path_in(arena_, ".", name);
  if (os::inspect(arena_, path).kind == os::FileKind::absent) return false;
  check_.note_passed_over(path, "in the working directory, which is never searched");
  return true;
}

}  // namespace gpushim::detail
