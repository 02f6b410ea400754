// Works out how users would include the headers that `bind` was given as paths.
#pragma once

#include <filesystem>

#include "bind/request.hpp"

namespace gpushim::gen {

struct Located {
  std::filesystem::path include_folder;
  Strings includes;   // The headers' names, as an #include line spells them.
  Strings arguments;  // The request's arguments, plus -I for each header in another folder.
};

// Throws unless each header is a readable file of a usable size and name.
Located locate(const BindRequest& request);

}  // namespace gpushim::gen
