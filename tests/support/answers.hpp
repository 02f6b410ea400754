// Names for the numbers that the tests' programs print.
#pragma once

#include <string>

#include "support/fake_library.h"

namespace gpushim::test::answers {

// The result of a loader function such as gpushim_load, or of any other question.
inline const std::string yes = "1";
inline const std::string no = "0";

// Status codes. They are written here on purpose, and not taken from the headers under test.
inline const std::string success = "0";
inline const std::string no_device = "100";      // CUDA_ERROR_NO_DEVICE and hipErrorNoDevice.
inline const std::string not_supported = "801";  // CUDA_ERROR_NOT_SUPPORTED and its HIP twin.
inline const std::string cl_invalid_operation = "-59";
inline const std::string nvrtc_internal_error = "11";
inline const std::string nvjitlink_internal_error = "6";

// The versions that the fake library reports.
inline const std::string fake_driver_version = "12.4";
inline const std::string fake_nvrtc_version = "12.1";

// What a call returns when it reaches this symbol, in the copy of the fake library with this ID.
std::string reached(const std::string& symbol, int id = usual_id);

// The option of fake_library() that gives a copy its own ID.
std::string with_id(int id);

}  // namespace gpushim::test::answers
