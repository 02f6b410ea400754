// The folders of each step of the search. Each function gives the list with its own after it.
#pragma once

#include "state.hpp"
#include "text.hpp"

namespace gpushim::detail {

// Those that the program added, then those that the packager set.
List with_chosen_folders(Arena& arena, List list, const Setting* settings);

// Those that exist under the roots that the environment names.
List with_root_folders(Arena& arena, List list, const Places& places);

List with_well_known_folders(Arena& arena, List list, const Places& places);

// The texts of the settings of one kind, the oldest first.
List with_settings(Arena& arena, List list, const Setting* settings, Setting::Kind kind);

}  // namespace gpushim::detail
