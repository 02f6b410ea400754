#ifndef _WIN32
#include <unistd.h>
#include <cerrno>
#include <cstring>

#include "../os.hpp"

namespace gpushim::tool::os {

CommandResult hand_over_to(const Words& command) {
  Words words = command;
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execvp(pointers.front(), pointers.data());
  const int error = errno;
  return {error == ENOENT ? 127 : 126, std::strerror(error)};
}

}  // namespace gpushim::tool::os
#endif
