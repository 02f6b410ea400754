#include "judge.hpp"

#include <cerrno>

#include "family.hpp"
#include "folders.hpp"
#include "symbols.hpp"

namespace gpushim::detail {

Judge::Judge(const Description& description, const Setting* settings)
    : description_(description),
      versions_(with_settings(arena_, description.versions, settings, Setting::Kind::major)) {
  outcome_.settings = settings;
  outcome_.cause = GPUSHIM_NOT_INSTALLED;
}

void Judge::debug(const char* candidate, const char* verdict, const char* more) {
  const char* wanted = os::variable("GPUSHIM_DEBUG");
  if (wanted == nullptr || equal(wanted, "0")) return;
  os::print_error(
      arena_.format("gpushim: %s: %s: %s%s\n", description_.binding, candidate, verdict, more));
}

bool Judge::reject(const char* candidate, gpushim_cause cause, const char* why) {
  debug(candidate, why, "");
  recall(candidate, cause, why);
  return false;
}

void Judge::recall(const char* candidate, gpushim_cause cause, const char* why) {
  if (outcome_.cause == GPUSHIM_NOT_INSTALLED) outcome_.cause = cause;
  if (*why == '\0' || paired_with(rejected_, candidate) != nullptr) return;
  rejected_ = arena_.append(
      arena_.append(rejected_, *candidate != '\0' ? candidate : "the program itself"), why);
  if (file_name(candidate) != candidate)
    rejected_files_ = arena_.append(rejected_files_, os::real_path(arena_, candidate));
}

Judge::Look Judge::look_at(const char* path) {
  const char* soname = "";
  const os::File kind =
      os::inspect(arena_, path, description_.newest_major != 0 ? &soname : nullptr);
  if (kind == os::File::absent) return Look::absent;
  const int error = errno;
  if (*rejected_files_ != '\0' && has_entry(rejected_files_, os::real_path(arena_, path)))
    return Look::rejected;
  if (kind == os::File::library) return accepts_major(path, soname) ? Look::usable : Look::rejected;
  errno = error;
  reject_file(path, kind);
  return Look::rejected;
}

void Judge::reject_file(const char* path, os::File kind) {
  const bool foreign = kind == os::File::wrong_architecture;
  const char* why = "not a library: not a regular file";
  if (kind == os::File::unreadable) {
    why = arena_.format("not a library: %s", std::strerror(errno));
  } else if (kind == os::File::cut_short) {
    why = "not a whole library: the file is cut short";
  } else if (foreign || kind == os::File::not_a_library) {
    // The system's loader refuses these at their header, so it is safe to ask for its words.
    const os::Opened opened = os::open_library(arena_, path);
    if (opened.handle != nullptr) os::close_library(opened.handle);
    const char* words = after(opened.error, arena_.format("%s: ", path));
    why = arena_.format("%s (%s)", foreign ? "built for another architecture" : "not a library",
                        words != nullptr ? words : opened.error);
  }
  reject(path, foreign ? GPUSHIM_WRONG_ARCHITECTURE : GPUSHIM_NOT_A_LIBRARY, why);
}

bool Judge::try_file(const char* path, const char* how) {
  if (look_at(path) != Look::usable) return false;
  const os::Opened opened = os::open_library(arena_, path);
  if (opened.handle != nullptr) return try_handle(opened.handle, how);
  return reject(path, GPUSHIM_DEPENDENCY_MISSING,
                arena_.format("something that it needs is missing (%s)", opened.error));
}

bool Judge::try_handle(void* handle, const char* how) {
  const char* path = os::path_of(arena_, handle);
  outcome_.handle = handle;
  if (accepts_major(path, os::soname_of(handle)) && accept_if_whole(path, how)) {
    if (description_.family != nullptr) description_.family->settle(*this, path);
    return true;
  }
  // At once: left open, it is what every later dlopen of its soname would get.
  os::close_library(handle);
  outcome_.handle = nullptr;
  return false;
}

bool Judge::try_resolver(const Setting& resolver) {
  outcome_.resolver = &resolver;
  return accept_if_whole("the program's resolver", "gpushim_set_resolver");
}

bool Judge::accepts_major(const char* path, const char* soname) {
  return description_.newest_major == 0 || description_.family->accepts_major(*this, path, soname);
}

bool Judge::accept_if_whole(const char* path, const char* how) {
  for (List symbol = description_.basic_symbols; *symbol != '\0'; symbol = next(symbol)) {
    if (find_unguarded(description_, outcome_, symbol) == nullptr)
      return reject(path, GPUSHIM_NOT_A_LIBRARY,
                    arena_.format("another library, without %s", symbol));
  }
  gpushim_version_number version{};
  void* function = description_.ask_version != nullptr
                       ? find_function(description_, outcome_, description_.version_symbol)
                       : nullptr;
  if (function != nullptr && !description_.ask_version(function, version))
    return reject(path, GPUSHIM_STUB, "the toolkit's stub, which is only for linking");
  outcome_.version = version;
  outcome_.path = keep(arena_.format("%s", *path != '\0' ? path : "the program itself"));
  outcome_.how = how;
  outcome_.cause = outcome_.path != nullptr ? GPUSHIM_OK : GPUSHIM_OUT_OF_MEMORY;
  debug(path, "accepted, found by ", how);
  return true;
}

Outcome Judge::finish() {
  outcome_.rejected = keep(rejected_);
  return outcome_;
}

}  // namespace gpushim::detail
