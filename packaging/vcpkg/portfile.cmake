# An overlay port, which builds the checkout that it is in.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../.." ABSOLUTE)
vcpkg_check_linkage(ONLY_STATIC_LIBRARY)
vcpkg_check_features(OUT_FEATURE_OPTIONS tools FEATURES tools GPUSHIM_BUILD_TOOLS tools GPUSHIM_BUILD_SDK)

# The command finds the SDK by a path from its own folder, so it cannot be moved there afterwards.
vcpkg_cmake_configure(SOURCE_PATH "${SOURCE_PATH}"
  OPTIONS -DGPUSHIM_BUILD_SHARED=OFF
  OPTIONS_RELEASE ${tools} -DCMAKE_INSTALL_BINDIR=tools/gpushim
  OPTIONS_DEBUG -DGPUSHIM_BUILD_TOOLS=OFF -DGPUSHIM_BUILD_SDK=OFF)
vcpkg_cmake_install()
vcpkg_cmake_config_fixup(CONFIG_PATH lib/cmake/gpushim)

# The SDK's pkg-config files have a prefix of their own, which must stay.
file(GLOB release_files "${CURRENT_PACKAGES_DIR}/lib/pkgconfig/*.pc")
file(GLOB debug_files "${CURRENT_PACKAGES_DIR}/debug/lib/pkgconfig/*.pc")
foreach(file IN LISTS debug_files)
  vcpkg_replace_string("${file}" "includedir=\${pcfiledir}/" "includedir=\${pcfiledir}/../")
endforeach()
vcpkg_fixup_pkgconfig(RELEASE_FILES ${release_files} DEBUG_FILES ${debug_files})

if("tools" IN_LIST FEATURES)
  # The SDK's libraries have no debug build.
  set(VCPKG_POLICY_MISMATCHED_NUMBER_OF_BINARIES enabled)
endif()
file(REMOVE_RECURSE "${CURRENT_PACKAGES_DIR}/debug/include" "${CURRENT_PACKAGES_DIR}/debug/share"
  "${CURRENT_PACKAGES_DIR}/share/doc")
file(INSTALL "${CURRENT_PORT_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE")
