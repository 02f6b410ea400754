#include "judge.hpp"

#include <cerrno>

#include "naming.hpp"
#include "os.hpp"
#include "symbols.hpp"

namespace gpushim::detail {
namespace {

// "7.2" is a release of "7", and "70" is not.
bool is_release_of(const char* version, const char* major) {
  const char* rest = after(version, major);
  return rest != nullptr && (*rest == '\0' || *rest == '.');
}

const char* entry_for(List majors, const char* version) {
  while (*majors != '\0' && !is_release_of(version, majors)) majors = next(majors);
  return *majors != '\0' ? majors : nullptr;
}

void add_allowed_majors(const Setting* setting, Text& versions) {
  if (setting == nullptr) return;
  add_allowed_majors(setting->earlier, versions);
  if (setting->kind == Setting::Kind::major) versions.add_entry({setting->text});
}

}  // namespace

Judge::Judge(const Description& description, const Setting* settings) : description_(description) {
  outcome_.settings = settings;
  outcome_.cause = GPUSHIM_NOT_INSTALLED;
  for (List entry = description.versions; *entry != '\0'; entry = next(entry))
    versions_.add_entry({entry});
  add_allowed_majors(settings, versions_);
}

void Judge::debug(const char* candidate, const char* verdict, const char* more) const {
  const char* wanted = os::variable("GPUSHIM_DEBUG");
  if (wanted == nullptr || equal(wanted, "0")) return;
  os::print_error(
      Text{"gpushim: ", description_.binding, ": ", candidate, ": ", verdict, more, "\n"}.c_str());
}

void Judge::reject(const char* candidate, gpushim_cause cause,
                   std::initializer_list<const char*> why) {
  const Text reason(why);
  debug(candidate, reason.c_str());
  recall(candidate, cause, reason.c_str());
}

void Judge::recall(const char* candidate, gpushim_cause cause, const char* why) {
  if (outcome_.cause == GPUSHIM_NOT_INSTALLED) outcome_.cause = cause;
  if (*why == '\0' || paired_with(rejected_.c_str(), candidate) != nullptr) return;
  rejected_.add_entry({*candidate != '\0' ? candidate : "the program itself"});
  rejected_.add_entry({why});
  if (file_name(candidate) == candidate) return;
  Text real;
  os::add_real_path(candidate, real);
  rejected_files_.add_entry({real.c_str()});
}

bool Judge::looks_usable(const char* path) {
  if (!rejected_files_.empty()) {
    Text real;
    os::add_real_path(path, real);
    if (has_entry(rejected_files_.c_str(), real.c_str())) return false;
  }
  Text soname;
  errno = 0;
  const os::File kind = os::inspect(path, soname);
  if (kind == os::File::library) return accepts_major(path, soname.c_str());
  if (kind == os::File::unreadable) {
    reject(path, GPUSHIM_NOT_A_LIBRARY,
           {"not a library: ", errno != 0 ? std::strerror(errno) : "not a regular file"});
  } else if (kind == os::File::cut_short) {
    reject(path, GPUSHIM_NOT_A_LIBRARY, {"not a whole library: the file is cut short"});
  } else {
    // The system's loader refuses these at their header, so it is safe to ask for its words.
    Text error;
    if (void* handle = os::open_library(path, error)) os::close_library(handle);
    const char* words = after(error.c_str(), Text{path, ": "}.c_str());
    const bool foreign = kind == os::File::wrong_architecture;
    reject(path, foreign ? GPUSHIM_WRONG_ARCHITECTURE : GPUSHIM_NOT_A_LIBRARY,
           {foreign ? "built for another architecture (" : "not a library (",
            words != nullptr ? words : error.c_str(), ")"});
  }
  return false;
}

bool Judge::try_file(const char* path, const char* how) {
  if (!looks_usable(path)) return false;
  Text error;
  if (void* handle = os::open_library(path, error)) return try_handle(handle, how);
  reject(path, GPUSHIM_DEPENDENCY_MISSING,
         {"something that it needs is missing (", error.c_str(), ")"});
  return false;
}

bool Judge::try_handle(void* handle, const char* how) {
  Text path;
  os::add_path_of(handle, path);
  outcome_.handle = handle;
  if (accepts_major(path.c_str(), os::soname_of(handle)) && accepts_functions(path.c_str())) {
    open_companion(path.c_str());
    return accept(path.c_str(), how);
  }
  // At once: left open, it is what every later dlopen of its soname would get.
  os::close_library(handle);
  outcome_.handle = nullptr;
  return false;
}

bool Judge::try_resolver(const Setting& resolver) {
  constexpr const char* name = "the program's resolver";
  outcome_.resolver = &resolver;
  return accepts_functions(name) && accept(name, "gpushim_set_resolver");
}

bool Judge::accept(const char* path, const char* how) {
  outcome_.path = Text{path}.release();
  outcome_.how = how;
  outcome_.cause = outcome_.path != nullptr ? GPUSHIM_OK : GPUSHIM_OUT_OF_MEMORY;
  debug(path, "accepted, found by ", how);
  return true;
}

void Judge::add_version_of_file(const char* path, Text& version) const {
  Text real;
  os::add_real_path(path, real);
  add_version_in(description_.places, file_name(real.c_str()), version);
}

bool Judge::accepts_major(const char* path, const char* soname) {
  if (description_.newest_major == 0) return true;
  Text told;
  add_version_in(description_.places, soname, told);
  if (told.empty()) add_version_of_file(path, told);
  const char* version = told.c_str();
  if (entry_for(versions(), version) == nullptr) {
    reject_major(path, version);
    return false;
  }
  const char* known = entry_for(description_.versions, version);
  outcome_.other_major = known != description_.versions ? known : nullptr;
  return true;
}

void Judge::reject_major(const char* path, const char* version) {
  const Description& ours = description_;
  if (*version == '\0') {
    reject(path, GPUSHIM_WRONG_MAJOR, {"neither its soname nor its file's name tells its major"});
    return;
  }
  Text advice;
  for (List pair = ours.served; *pair != '\0' && advice.empty(); pair = next(next(pair))) {
    if (is_release_of(version, pair)) advice.add({"link gpushim::", next(pair), " to use it"});
  }
  const int major = parse_version(version).major;
  if (advice.empty() && major > ours.newest_major) {
    advice.add({"generate and link gpushim::", ours.api});
    advice.add_number(static_cast<unsigned long>(major));
    advice.add({", or opt in with gpushim_allow_major"});
  } else if (advice.empty()) {
    advice.add({"there is no binding to link for one so old"});
  }
  reject(path, GPUSHIM_WRONG_MAJOR,
         {"wrong major: it is ", ours.before_version, version, ours.after_version,
          ", which gpushim::", ours.binding, " does not accept; ", advice.c_str()});
}

bool Judge::accepts_functions(const char* path) {
  Outcome unguarded = outcome_;
  unguarded.other_major = nullptr;
  for (List symbol = description_.basic_symbols; *symbol != '\0'; symbol = next(symbol)) {
    if (find_function(description_, unguarded, symbol) == nullptr) {
      reject(path, GPUSHIM_NOT_A_LIBRARY, {"another library, without ", symbol});
      return false;
    }
  }
  gpushim_version_number version{};
  void* function = description_.ask_version != nullptr
                       ? find_function(description_, outcome_, description_.version_symbol)
                       : nullptr;
  if (function != nullptr && !description_.ask_version(function, version)) {
    reject(path, GPUSHIM_STUB, {"the toolkit's stub, which is only for linking"});
    return false;
  }
  if (version.major == 0 && description_.newest_major != 0) {
    Text told;
    add_version_of_file(path, told);
    version = parse_version(told.c_str());
  }
  outcome_.version = version;
  return true;
}

// The library opens it by bare name, which fails where it has no RUNPATH or a sanitizer loses it.
void Judge::open_companion(const char* path) const {
  if (*description_.places.companion == '\0') return;
  Text major;
  Text minor;
  major.add_number(static_cast<unsigned long>(outcome_.version.major));
  minor.add_number(static_cast<unsigned long>(outcome_.version.minor));
  Text real;
  os::add_real_path(path, real);
  for (const char* beside : {real.c_str(), path}) {
    Text file;
    Text ignored;
    add_folder_of(beside, file);
    file.add({os::separator});
    add_filled(description_.places.companion, major.c_str(), minor.c_str(), file);
    if (os::inspect(file.c_str(), ignored) == os::File::library &&
        os::open_library(file.c_str(), ignored) != nullptr)
      return;
  }
}

Outcome Judge::finish() {
  outcome_.rejected = rejected_.release();
  return outcome_;
}

}  // namespace gpushim::detail
