list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
find_package(LibClang REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

# All but the scanner, so that tests can read a model without loading LLVM.
add_library(gpushim_model STATIC
  base/files.cpp base/text.cpp
  emit/alias_headers.cpp emit/binding.cpp emit/c_header.cpp emit/cxx_header.cpp
  emit/description.cpp emit/emit.cpp emit/extensions.cpp emit/failure.cpp emit/loader_header.cpp
  emit/names.cpp emit/report.cpp emit/shim.cpp emit/slots.cpp
  model/c_syntax.cpp model/compare.cpp model/compare_types.cpp model/index.cpp model/json.cpp
  model/version.cpp
  spec/spec.cpp spec/table.cpp
  upgrade/carry_over.cpp upgrade/history.cpp upgrade/upgrade.cpp)
target_compile_features(gpushim_model PUBLIC cxx_std_20)
target_include_directories(gpushim_model PUBLIC .)
target_link_libraries(gpushim_model
  PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
gpushim_enable_warnings(gpushim_model)

add_executable(gpushim-gen commands.cpp main.cpp
  scan/clang.cpp scan/condition.cpp scan/declarations.cpp scan/macros.cpp scan/merge.cpp
  scan/omissions.cpp scan/scan.cpp scan/sdk.cpp scan/source_map.cpp scan/types.cpp scan/view.cpp)
target_link_libraries(gpushim-gen PRIVATE gpushim_model CLI11::CLI11 LibClang::LibClang)
target_compile_definitions(gpushim-gen PRIVATE GPUSHIM_VERSION="${PROJECT_VERSION}")
gpushim_enable_warnings(gpushim-gen)
