#include "family.hpp"

#include "naming.hpp"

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

const char* version_of_file(Judge& judge, const char* path) {
  return version_in(judge.arena(), judge.description().places,
                    file_name(os::real_path(judge.arena(), path)));
}

const char* wrong_major(Arena& arena, const Description& ours, const char* version) {
  if (*version == '\0') return "its soname and file name give no major";
  List pair = ours.served;
  while (*pair != '\0' && !is_release_of(version, pair)) pair = next(next(pair));
  const int major = parse_version(version).major;
  const char* advice = "there is no binding for one so old";
  if (*pair != '\0') {
    advice = arena.format("link gpushim::%s to use it", next(pair));
  } else if (major > ours.newest_major) {
    advice = arena.format("generate and link gpushim::%s%d, or opt in with gpushim_allow_major",
                          ours.api, major);
  }
  return arena.format("wrong major: it is %s%s%s, which gpushim::%s does not accept; %s",
                      ours.before_version, version, ours.after_version, ours.binding, advice);
}

bool accepts_major(Judge& judge, const char* path, const char* soname) {
  const Description& ours = judge.description();
  const char* version = version_in(judge.arena(), ours.places, soname);
  if (*version == '\0') version = version_of_file(judge, path);
  if (entry_for(judge.versions(), version) == nullptr)
    return judge.reject(path, GPUSHIM_WRONG_MAJOR, wrong_major(judge.arena(), ours, version));
  const char* known = entry_for(ours.versions, version);
  judge.outcome().other_major = known != ours.versions ? known : nullptr;
  return true;
}

// The library opens it by bare name, which fails where it has no RUNPATH or a sanitizer loses it.
void open_companion(Arena& arena, const char* name, const char* path,
                    gpushim_version_number version) {
  name = filled(arena, name, '#', arena.format("%d", version.major));
  name = filled(arena, name, '%', arena.format("%d", version.minor));
  for (const char* beside = os::real_path(arena, path);; beside = path) {
    const char* file = path_in(arena, folder_of(arena, beside), name);
    const bool is_open = os::inspect(arena, file, nullptr) == os::File::library &&
                         os::open_library(arena, file).handle != nullptr;
    if (is_open || beside == path) return;
  }
}

void settle(Judge& judge, const char* path) {
  const Description& ours = judge.description();
  gpushim_version_number& version = judge.outcome().version;
  if (version.major == 0 && ours.newest_major != 0)
    version = parse_version(version_of_file(judge, path));
  if (*ours.places.companion != '\0')
    open_companion(judge.arena(), ours.places.companion, path, version);
}

// Any accepted major will do here, and the sibling's own is best: what one library of an SDK
// writes, only its own SDK's may be able to read.
List beside_siblings(Judge& judge, List names) {
  Arena& arena = judge.arena();
  const Places& places = judge.description().places;
  List pairs = "";
  for (List stem = places.siblings; *stem != '\0'; stem = next(stem)) {
    for (List pair = os::loaded_libraries(arena, stem); *pair != '\0'; pair = next(next(pair))) {
      const char* folder = folder_of(arena, next(pair));
      const char* same_major = arena.format("%s%s", places.stem, pair + std::strlen(stem));
      if (!os::is_absolute(folder)) continue;
      if (has_entry(names, same_major))
        pairs = arena.append(arena.append(pairs, folder), same_major);
      for (List name = names; *name != '\0'; name = next(name))
        pairs = arena.append(arena.append(pairs, folder), name);
    }
  }
  return pairs;
}

}  // namespace

const Family family{accepts_major, settle, beside_siblings};

}  // namespace gpushim::detail
