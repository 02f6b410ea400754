#include "candidate_check.hpp"

#include "../report/wrong_major.hpp"
#include "../support/paths.hpp"
#include "../support/version.hpp"
#include "hidden_needs.hpp"
#include "major_versions.hpp"
#include "same_sdk.hpp"
#include "symbols.hpp"

namespace gpushim::detail {
namespace {

// The loader gives the program's own module an empty path.
const char* display_name(const char* path) { return *path != '\0' ? path : "the program itself"; }

// Only for a file that the loader refuses at its header, and that is therefore safe to open.
const char* with_loaders_complaint(Arena& arena, const char* path, const char* reason) {
  // musl checks neither the magic number nor the architecture, and would run the file's code.
  if constexpr (os::is_musl) return reason;
  const os::OpenResult opened = os::open_library(arena, path);
  if (opened.handle != nullptr) os::close_library(opened.handle);
  const char* words = after_prefix(opened.error, arena.format("%s: ", path));
  return arena.format("%s (%s)", reason, words != nullptr ? words : opened.error);
}

}  // namespace

CandidateCheck::CandidateCheck(Arena& arena, const Description& description, Settings settings)
    : arena_(arena),
      description_(description),
      versions_(accepted_versions(arena, description, settings)),
      rejections_(arena),
      rejected_files_(arena) {
  outcome_.settings = settings;
}

bool CandidateCheck::try_file(const char* path, const char* how) {
  if (check_file(path) != Verdict::usable) return false;
  const os::OpenResult opened = open_with_own_sdk(arena_, description_.paths, path);
  if (opened.handle != nullptr) return try_handle(opened.handle, how);
  reject_unopened(path, opened);
  return false;
}

bool CandidateCheck::try_folder(const char* folder, const char* name, const char* how) {
  if (!os::names_are_globs || std::strpbrk(name, "*?[") == nullptr)
    return try_file(path_in(arena_, folder, name), how);
  for (const char* path : os::find_paths(arena_, path_in(arena_, folder, ""), name)) {
    if (try_file(path, how)) return true;
  }
  return false;
}

bool CandidateCheck::try_folders(const Strings& folders, const char* name, const char* how) {
  for (const char* folder : folders) {
    if (try_folder(folder, name, how)) return true;
  }
  return false;
}

bool CandidateCheck::try_handle(void* handle, const char* how) {
  Vector<void*> opened_for_it(arena_);
  if (check_open_library(handle, how, opened_for_it)) return true;
  // A library that is left open is what every later dlopen of its soname would get.
  os::close_library(handle);
  for (void* other : opened_for_it) os::close_library(other);
  return false;
}

bool CandidateCheck::try_resolver(const Setting& resolver, const char* how) {
  constexpr const char* path = "the program's resolver";
  const SymbolSource source{{}, &resolver};
  gpushim_version_number version{};
  if (!check_functions(source, path, version)) return false;
  accept(source, path, version, how);
  return true;
}

CandidateCheck::Verdict CandidateCheck::check_file(const char* path) {
  const os::FileInfo file = os::inspect(arena_, path);
  if (file.kind == os::FileKind::absent) return Verdict::absent;
  ++files_seen_;
  if (!rejected_files_.empty() && contains(rejected_files_, os::real_path(arena_, path)))
    return Verdict::rejected;
  if (file.kind != os::FileKind::library) {
    reject_file(path, file);
    return Verdict::rejected;
  }
  if (!description_.has_majors()) return Verdict::usable;
  const char* version = version_of_library(arena_, description_, path, file.soname);
  const bool must_be_asked =
      description_.version_gives_major && (!os::has_sonames || *version == '\0');
  return must_be_asked || check_major(path, version) ? Verdict::usable : Verdict::rejected;
}

void CandidateCheck::reject(const char* candidate, gpushim_cause cause, const char* reason) {
  log(candidate, reason, "");
  record(candidate, cause, reason);
}

void CandidateCheck::note_passed_over(const char* path, const char* reason) {
  if (add_rejection(path, reason)) log(path, reason, "");
}

void CandidateCheck::resume(const Outcome& failed) {
  for (const auto [candidate, reason] : failed.rejections) record(candidate, failed.cause, reason);
}

Outcome CandidateCheck::outcome() const {
  Outcome outcome = outcome_;
  outcome.rejections = rejections_.span();
  return outcome;
}

// Returns false if the candidate has one already.
bool CandidateCheck::add_rejection(const char* candidate, const char* reason) {
  for (const Rejection& earlier : rejections_) {
    if (equal(earlier.candidate, candidate)) return false;
  }
  rejections_.add({display_name(candidate), reason});
  return true;
}

void CandidateCheck::record(const char* candidate, gpushim_cause cause, const char* reason) {
  const bool may_pass = cause == GPUSHIM_OUT_OF_MEMORY || cause == GPUSHIM_OUT_OF_DESCRIPTORS;
  if (outcome_.cause == GPUSHIM_NOT_INSTALLED || may_pass) outcome_.cause = cause;
  if (add_rejection(candidate, reason) && !is_bare_name(candidate))
    rejected_files_.add(os::real_path(arena_, candidate));
}

void CandidateCheck::reject_file(const char* path, const os::FileInfo& file) {
  switch (file.kind) {
    case os::FileKind::wrong_architecture:
      return reject(path, GPUSHIM_WRONG_ARCHITECTURE,
                    with_loaders_complaint(arena_, path, "built for another architecture"));
    case os::FileKind::not_a_library:
      return reject(path, GPUSHIM_NOT_A_LIBRARY,
                    with_loaders_complaint(arena_, path, "not a library"));
    case os::FileKind::truncated:
      return reject(path, GPUSHIM_NOT_A_LIBRARY, "not a whole library: the file is cut short");
    case os::FileKind::unreadable:
      return reject(path, GPUSHIM_NOT_A_LIBRARY,
                    arena_.format("not a library: %s", std::strerror(file.error)));
    default:
      return reject(path, GPUSHIM_NOT_A_LIBRARY, "not a library: not a regular file");
  }
}

bool CandidateCheck::check_major(const char* path, const char* version) {
  if (find_major(versions_, version) != nullptr) return true;
  reject(path, GPUSHIM_WRONG_MAJOR, wrong_major_message(arena_, description_, version));
  return false;
}

void CandidateCheck::reject_unopened(const char* path, const os::OpenResult& failed) {
  const auto reject_as = [&](gpushim_cause cause, const char* what) {
    reject(path, cause, arena_.format("%s (%s)", what, failed.error));
  };
  switch (failed.failure) {
    case os::OpenFailure::dependency:
      return reject_as(GPUSHIM_DEPENDENCY_MISSING, "something that it needs is missing");
    case os::OpenFailure::memory:
      return reject_as(GPUSHIM_OUT_OF_MEMORY, "out of memory or address space");
    case os::OpenFailure::descriptors:
      return reject_as(GPUSHIM_OUT_OF_DESCRIPTORS, "out of file descriptors");
    case os::OpenFailure::other:
      return reject_as(GPUSHIM_REFUSED_BY_SYSTEM, "the system's loader refused it");
  }
}

bool CandidateCheck::check_open_library(void* handle, const char* how,
                                        Vector<void*>& opened_for_it) {
  const auto [soname, path] = os::describe_library(arena_, handle);
#ifdef GPUSHIM_SHARED
  if (starts_with(soname, "libgpushim_")) {
    reject(path, GPUSHIM_NOT_A_LIBRARY, "gpushim's own shim, which would call itself");
    return false;
  }
#endif
  const bool has_majors = description_.has_majors();
  const bool is_asked = description_.version_gives_major;
  const char* major = has_majors ? version_of_library(arena_, description_, path, soname) : "";
  // Another major's functions are not called, unless only they can tell the major.
  if (has_majors && !is_asked && !check_major(path, major)) return false;

  // Even the query for its version may have it open one of these.
  opened_for_it = open_what_it_would_miss(arena_, description_.paths, handle, path,
                                          arena_.format("%d", parse_version(major).major));
  SymbolSource source{os::exports_of(arena_, handle), nullptr, other_major_of(description_, major)};
  gpushim_version_number version{};
  if (!check_functions(source, path, version)) return false;
  if (has_majors && is_asked) {
    if (version.major != 0) major = version_with_abi_of(arena_, description_, version);
    if (!check_major(path, major)) return false;
    source.other_major = other_major_of(description_, major);
  }
  if (has_majors && version.major == 0)
    version = parse_version(version_of_file(arena_, description_, path));

  const os::OpenResult needs = meet_hidden_needs(arena_, description_.paths, handle, path, version);
  if (needs.handle == nullptr) {
    reject_unopened(path, needs);
    return false;
  }
  if constexpr (os::is_musl) os::share_by_name(arena_, {soname, path});
  // Hooks come last, so that the checks ask the library itself.
  os::add_hooks(arena_, source.exports, description_.paths.prefix);
  accept(source, path, version, how);
  return true;
}

bool CandidateCheck::check_functions(const SymbolSource& source, const char* path,
                                     gpushim_version_number& version) {
  for (const char* symbol : description_.basic_symbols) {
    if (find_export(description_, source, symbol) != nullptr) continue;
    reject(path, GPUSHIM_NOT_A_LIBRARY, arena_.format("another library, without %s", symbol));
    return false;
  }
  void* query = description_.ask_version != nullptr
                    ? find_function(description_, source, description_.version_symbol)
                    : nullptr;
  if (query == nullptr || description_.ask_version(query, version)) return true;
  reject(path, GPUSHIM_STUB, "the toolkit's stub, which is only for linking");
  return false;
}

void CandidateCheck::accept(const SymbolSource& source, const char* path,
                            gpushim_version_number version, const char* how) {
  outcome_.cause = GPUSHIM_OK;
  outcome_.source = source;
  outcome_.path = display_name(path);
  outcome_.how = how;
  outcome_.version = version;
  log(path, "accepted, found by ", how);
}

void CandidateCheck::log(const char* candidate, const char* verdict, const char* detail) {
  const char* wanted = os::variable("GPUSHIM_DEBUG");
  if (wanted == nullptr || equal(wanted, "0")) return;
  os::print_error(
      arena_.format("gpushim: %s: %s: %s%s\n", description_.binding, candidate, verdict, detail));
}

}  // namespace gpushim::detail
