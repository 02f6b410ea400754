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

// If the folder is a wheel's, the binding's folders in the same set of wheels.
Strings wheel_folders_beside(Arena& arena, const SearchPaths& paths, const char* folder);

}  // namespace gpushim::detail
