// Which majors a binding accepts, and which one a library is.
#pragma once

#include <gpushim/detail/description.hpp>

#include "settings.hpp"

namespace gpushim::detail {

// In the order in which they are wanted: the binding's, then those of gpushim_allow_major.
Strings accepted_versions(Arena& arena, const Description& description, Settings settings);

// The version in the name of the file, once its links are followed. Empty if it shows none.
const char* version_of_file(Arena& arena, const Description& description, const char* path);

// The version in the soname, or else that of the file.
const char* version_of_library(Arena& arena, const Description& description, const char* path,
                               const char* soname);

// The version that a library has reported, as text, or the major that the spec says it really has.
const char* version_with_abi_of(Arena& arena, const Description& description,
                                gpushim_version_number reported);

// The entry of the list that the version is a release of, or null.
const char* find_major(const Strings& majors, const char* version);

// If the version is one that the binding accepts beside its own, that entry of its list; else null.
const char* other_major_of(const Description& description, const char* version);

// The name of the binding that is made for this version, or null.
const char* binding_for(const Description& description, const char* version);

}  // namespace gpushim::detail
