#ifdef __linux__
#include "device_nodes.hpp"

#include <fcntl.h>
#include <glob.h>
#include <grp.h>
#include <sys/stat.h>
#include <unistd.h>
#include <cerrno>
#include <cstring>

namespace gpushim::tool {
namespace {

std::vector<std::string> paths_matching(const std::string& pattern) {
  glob_t found{};
  std::vector<std::string> paths;
  if (glob(pattern.c_str(), 0, nullptr, &found) == 0)
    paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
  globfree(&found);
  return paths;
}

// Returns the errno, or 0. access() would miss a refusal by a control group.
int try_to_open(const std::string& node) {
  const int descriptor = open(node.c_str(), O_RDWR | O_CLOEXEC);
  if (descriptor < 0) return errno;
  close(descriptor);
  return 0;
}

std::string cure_for_permissions(const std::string& node) {
  constexpr mode_t group_access = S_IRGRP | S_IWGRP;
  struct stat file{};
  if (stat(node.c_str(), &file) != 0 || (file.st_mode & group_access) != group_access)
    return "Ask the administrator for permission to read and write it.";
  const std::string number = std::to_string(file.st_gid);
  const group* owner = getgrgid(file.st_gid);
  return "Join the group " + (owner != nullptr ? owner->gr_name : number) +
         " and log in again, or start the container with --group-add " + number + ".";
}

std::string cure_for(const std::string& node, int error) {
  if (error == EACCES) return cure_for_permissions(node);
  if (error == EPERM) return "Ask the container's runtime or the job scheduler for this device.";
  return "Look in the kernel's log (dmesg) for the driver's complaint.";
}

}  // namespace

Problems check_device_nodes(const std::string& pattern, const std::string& cure_if_missing) {
  Problems problems;
  for (const std::string& node : paths_matching(pattern)) {
    const int error = try_to_open(node);
    if (error == 0) return {};
    if (problems.empty()) {
      problems.push_back(
          {node + " cannot be opened: " + std::strerror(error) + ".", cure_for(node, error)});
    }
  }
  if (problems.empty()) problems.push_back({pattern + " does not exist.", cure_if_missing});
  return problems;
}

bool has_device_node(const std::string& pattern) { return !paths_matching(pattern).empty(); }

}  // namespace gpushim::tool
#endif
