// Lists of library folders that several specs share, such as those of a vendor's toolkit.
#pragma once

#include "spec_reader/spec.hpp"

namespace gpushim::gen {

// Appends the folders of each file in `library.shared_folders` to the library's own. The files'
// paths are relative to `spec_folder`.
void add_shared_folders(LibrarySpec& library, const std::filesystem::path& spec_folder);

}  // namespace gpushim::gen
