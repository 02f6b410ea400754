// The folders of conda and Python environments. A binding says where its library is in those
// through its root folders under CONDA_PREFIX and VIRTUAL_ENV.
#pragma once

#include <gpushim/detail/description.hpp>

#include "../support/vector.hpp"

namespace gpushim::detail {

// Those of the environment that the calling program or extension module is installed in.
Strings own_environment_folders(Arena& arena, const SearchPaths& paths);

// The other places where pip puts wheels for the active environment, or for the running Python.
Strings active_environment_folders(Arena& arena, const SearchPaths& paths);

// One SDK's wheels may share a folder, while another's, installed beside them, have one each.
enum class WheelOrder { as_listed, own_first };

// If the folder is a wheel's, the binding's folders in the same set of wheels.
Strings wheel_folders_beside(Arena& arena, const SearchPaths& paths, const char* folder,
                             WheelOrder order);

// If the folder is that of the library's own wheel, those of all the vendor's wheels beside it. A
// folder that wheels share comes after the others.
Strings wheel_folders_in_package(Arena& arena, const SearchPaths& paths, const char* folder);

}  // namespace gpushim::detail
