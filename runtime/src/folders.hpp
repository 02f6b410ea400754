// The folders of each step of the search, as entries of a List.
#pragma once

#include "state.hpp"
#include "text.hpp"

namespace gpushim::detail {

// Those that the program added, then those that the packager set.
void add_chosen_folders(const Setting* settings, Text& folders);

// The system loader's, but never one that depends on the working directory.
void add_system_folders(const Description& description, Text& folders);

// Those that exist under the roots that the environment names.
void add_root_folders(const Description& description, Text& folders);

void add_well_known_folders(const Description& description, Text& folders);

}  // namespace gpushim::detail
