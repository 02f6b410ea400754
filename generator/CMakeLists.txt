list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/../cmake")
find_package(LibClang REQUIRED)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

# gpushim-gen runs without generator/specs/, so it embeds the APIs' names and the specs' defaults.
file(GLOB shipped_apis CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/specs" specs/*.toml)
list(TRANSFORM shipped_apis REPLACE "\\.toml$" "")
file(READ specs/shared/defaults.toml spec_defaults)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS specs/shared/defaults.toml)
configure_file(spec_reader/embedded.hpp.in spec_reader/embedded.hpp @ONLY)

# This library needs no libclang, so that tests can read a model without loading LLVM.
add_library(gpushim_model STATIC
  abi/compare.cpp abi/compare_enums.cpp abi/compare_records.cpp abi/compare_types.cpp abi/roles.cpp
  abi/sizes.cpp abi/users.cpp
  base/files.cpp base/include_path.cpp base/keywords.cpp base/text.cpp base/utf8.cpp
  base/watchdog.cpp
  emit/alias_headers.cpp emit/assignments.cpp emit/binding.cpp emit/c_header.cpp emit/c_syntax.cpp
  emit/cxx_adaptation.cpp emit/cxx_header.cpp emit/description.cpp emit/emit.cpp
  emit/enum_names.cpp emit/extensions.cpp emit/failure.cpp emit/loader_header.cpp emit/manifest.cpp
  emit/parts.cpp emit/refusals.cpp emit/report.cpp emit/search_paths.cpp emit/section.cpp
  emit/shim.cpp emit/slots.cpp emit/spec_check.cpp emit/trace.cpp emit/trace_hints.cpp
  emit/vendor_names.cpp emit/version_query.cpp
  model/c_spelling.cpp model/consistency.cpp model/index.cpp model/json.cpp
  model/nested_definitions.cpp model/selection.cpp model/version.cpp
  spec_reader/conventions.cpp spec_reader/shared_folders.cpp spec_reader/spec.cpp
  spec_reader/table.cpp spec_reader/targets.cpp
  upgrade/carry_over.cpp upgrade/history.cpp upgrade/new_types.cpp upgrade/upgrade.cpp)
target_compile_features(gpushim_model PUBLIC cxx_std_20)
target_include_directories(gpushim_model PUBLIC . PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(gpushim_model
  PUBLIC fmt::fmt PRIVATE nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
gpushim_unify_by_folder(gpushim_model)

add_library(gpushim_commands STATIC commands.cpp main.cpp
  bind/bind.cpp bind/function_list.cpp bind/locate.cpp bind/spec_text.cpp
  bundle/amalgamate.cpp bundle/bundle.cpp bundle/format1.cpp)
target_link_libraries(gpushim_commands
  PUBLIC gpushim_model PRIVATE CLI11::CLI11 tomlplusplus::tomlplusplus)
target_compile_definitions(gpushim_commands PRIVATE GPUSHIM_VERSION="${gpushim_VERSION}"
  GPUSHIM_DATA_FROM_PROGRAM="${gpushim_data_from_program}")
gpushim_unify_by_folder(gpushim_commands)

# gpushim_add_generator(NAME LIBCLANG): the tests make a second one, with another libclang.
function(gpushim_add_generator name libclang)
  set(sources clang compile_check condition cxx_additions cxx_members declarations foreign_values
    functions identity includes layout macros merge omissions overloads ownership refusal scan
    sdk shared_headers source_map switches types view)
  list(TRANSFORM sources REPLACE ".+" "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/scan/\\0.cpp")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE gpushim_commands ${libclang})
  gpushim_unify_by_folder(${name})
endfunction()

gpushim_add_generator(gpushim-gen LibClang::LibClang)
add_executable(gpushim::gen ALIAS gpushim-gen)

# `bundle` finds the sources relative to the program, so the build tree imitates an installation.
set(data "$<TARGET_FILE_DIR:gpushim-gen>/${gpushim_data_from_program}")
add_custom_command(TARGET gpushim-gen POST_BUILD VERBATIM
  COMMAND "${CMAKE_COMMAND}" -E make_directory "${data}"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink "${gpushim_SOURCE_DIR}/generated" "${data}/generated"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink "${gpushim_SOURCE_DIR}/generator" "${data}/generator"
  COMMAND "${CMAKE_COMMAND}" -E create_symlink "${gpushim_SOURCE_DIR}/runtime" "${data}/runtime")
