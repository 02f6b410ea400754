// What each function must do when its API has no library.
#pragma once

#include "emit/binding.hpp"

namespace gpushim::test {

// The outcome as call_without_library() in programs/traffic.hpp prints it.
std::string promised_without_library(const gen::Binding& binding, const gen::Declaration& function);

}  // namespace gpushim::test
