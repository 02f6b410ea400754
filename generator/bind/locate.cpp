#include "bind/locate.hpp"

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/include_path.hpp"
#include "base/utf8.hpp"

namespace gpushim::gen {
namespace {

namespace fs = std::filesystem;

fs::path find_header(const std::string& given, std::vector<fs::path> folders) {
  // Look in the working directory first, and then where an #include would look.
  folders.insert(folders.begin(), fs::current_path());
  folders.insert(folders.end(), {"/usr/local/include", "/usr/include"});
  const auto folder = std::ranges::find_if(
      folders, [&](const fs::path& where) { return fs::exists(where / given); });
  if (folder == folders.end()) throw Error("there is no header {}", given);
  fs::path file = *folder / given;
  // After a symbolic link, .. means the parent of the link's target, so it cannot just be dropped.
  file = contains(file, "..") ? fs::canonical(file.parent_path()) / file.filename()
                              : file.lexically_normal();
  if (!fs::is_regular_file(file)) throw Error("the header {} is not a regular file", given);
  if (fs::file_size(file) > largest_file)
    throw Error("{} is larger than the limit of {} MiB", given, largest_file / mebibyte);
  return file;
}

// Chooses the deepest of `folders` that holds the header. Failing that, it chooses the nearest
// parent called include, and then the header's own folder.
fs::path include_folder_of(const fs::path& header, const std::vector<fs::path>& folders) {
  fs::path deepest;
  for (const fs::path& folder : folders) {
    if (is_under(header, folder) && folder.native().size() > deepest.native().size())
      deepest = folder;
  }
  if (!deepest.empty()) return deepest;
  for (fs::path folder = header.parent_path(); folder.has_relative_path();
       folder = folder.parent_path()) {
    if (folder.filename() == "include" || matches_any({"*/include/*-linux-gnu"}, folder))
      return folder;
  }
  return header.parent_path();
}

}  // namespace

Located locate(const BindRequest& request) {
  Located located;
  located.arguments = with_absolute_folders(request.arguments);
  std::vector<fs::path> folders = folders_in(located.arguments);
  std::vector<fs::path> files;
  for (const std::string& given : request.headers) {
    const fs::path& file = files.emplace_back(find_header(given, folders));
    const fs::path folder = include_folder_of(file, folders);
    if (located.include_folder.empty()) {
      located.include_folder = folder;
    } else if (!contains(folders, folder)) {
      located.arguments.push_back("-I" + folder.string());
    }
    folders.push_back(folder);
  }
  const IncludePath path(located.include_folder, located.arguments);
  folders = folders_in(located.arguments);
  folders.insert(folders.begin(), located.include_folder);
  for (const fs::path& file : files) {
    const std::string name = path.name_of(file);
    if (name.find_first_of("<>\r\n") != std::string::npos ||
        as_utf8(file.native()) != file.native())
      throw Error("the header {} has a path that an #include cannot spell", escape(file.native()));
    const fs::path found = *std::ranges::find_if(folders, [&](const fs::path& folder) {
      return fs::exists(folder / name);
    }) / name;
    if (!fs::equivalent(found, file))
      throw Error("{} and {} are both included as <{}>", found.string(), file.string(), name);
    if (!contains(located.includes, name)) located.includes.push_back(name);
  }
  return located;
}

}  // namespace gpushim::gen
