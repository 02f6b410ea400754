// Tells the runtime the version of each platform behind the ICD loader.
GPUSHIM_DETAIL_CALLS_OUT inline void list_platforms(gpushim_library& library) {
  using gpushim::detail::address_in;
  const auto get_platforms = reinterpret_cast<cl_int (*)(cl_uint, cl_platform_id*, cl_uint*)>(
      address_in(library, "clGetPlatformIDs"));
  const auto get_info =
      reinterpret_cast<cl_int (*)(cl_platform_id, cl_platform_info, size_t, void*, size_t*)>(
          address_in(library, "clGetPlatformInfo"));
  constexpr cl_uint most_platforms = 64;
  cl_platform_id platforms[most_platforms] = {};  // NOLINT(modernize-avoid-c-arrays)
  if (get_platforms == nullptr || get_info == nullptr ||
      get_platforms(most_platforms, platforms, nullptr) != CL_SUCCESS)
    return;
  for (cl_platform_id platform : platforms) {
    if (platform == nullptr) break;
    char version[512] = {};  // NOLINT(modernize-avoid-c-arrays)
    size_t size = 0;
    // Only an installable driver has a suffix, and only its objects start with a table.
    if (get_info(platform, CL_PLATFORM_ICD_SUFFIX_KHR, 0, nullptr, &size) == CL_SUCCESS &&
        get_info(platform, CL_PLATFORM_VERSION, sizeof version - 1, version, nullptr) == CL_SUCCESS)
      gpushim::detail::note_platform(library, platform, version + sizeof "OpenCL " - 1);
  }
}
