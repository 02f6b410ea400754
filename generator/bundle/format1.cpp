// A folder of format 1 states its macros only as the directives at the top of slots.cpp.
#include <sstream>

#include "base/error.hpp"
#include "bundle/bundle.hpp"

namespace gpushim::gen {

Manifest manifest_of_format1(const std::string& binding, const Files& files,
                             const std::string& origin) {
  const std::string marker = "#define GPUSHIM_DETAIL_STAND_INS";
  const auto slots = files.find("slots.cpp");
  if (slots == files.end() || slots->second.find(marker) == std::string::npos)
    throw Error("{} has lost its slots.cpp, so generate the folder again", origin);
  std::istringstream text(slots->second.substr(slots->second.find(marker) + marker.size()));
  ViewMacros macros;
  for (std::string directive, name, value;
       text >> directive >> name && directive != "#include" && std::getline(text, value);) {
    if (directive == "#undef") macros.undefine.insert(name);
    if (directive == "#define") macros.define[name] = value.erase(0, 1);
  }
  return manifest_of(binding, files, macros);
}

}  // namespace gpushim::gen
