#include "support/process.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#include <algorithm>
#include <catch2/catch_test_macros.hpp>
#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>

namespace gpushim::test {
namespace {

std::vector<char*> pointers_to(Words& words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  return pointers;
}

Words environment_with(const Words& settings) {
  Words hidden{
      "GPUSHIM_",         "CUDA_",       "ROCM_",       "HIP_",           "CONDA_", "VIRTUAL_ENV=",
      "LD_LIBRARY_PATH=", "NVHPC_ROOT=", "PYTHONPATH=", "PYTHONUSERBASE="};
  for (const std::string& setting : settings)
    hidden.push_back(setting.substr(0, setting.find('=') + 1));
  Words environment = settings;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const auto hides = [&](const std::string& start) {
      return std::string(*entry).starts_with(start);
    };
    if (std::ranges::none_of(hidden, hides)) environment.emplace_back(*entry);
  }
  return environment;
}

}  // namespace

Words operator+(Words first, const Words& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Words lines_of(const std::string& text) {
  Words lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

Words words_of(const std::string& text) {
  std::istringstream stream(text);
  return {std::istream_iterator<std::string>(stream), {}};
}

Result run(const Words& command, const Words& environment, const fs::path& folder) {
  const Scratch streams;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 1, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addchdir_np(&actions, folder.c_str());
  Words arguments = command;
  Words variables = environment_with(environment);
  pid_t child = 0;
  const int error = posix_spawnp(&child, command.front().c_str(), &actions, nullptr,
                                 pointers_to(arguments).data(), pointers_to(variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) FAIL("cannot run " << command.front() << ": " << std::strerror(error));
  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read(streams / "out"),
          read(streams / "err")};
}

std::string succeed(const Words& command, const Words& environment) {
  constexpr std::size_t shown = 4000;
  const Result result = run(command, environment);
  INFO(Catch::Detail::stringify(command)
       << '\n'
       << result.out.substr(0, shown) << result.err.substr(0, shown));
  REQUIRE(result.status == 0);
  return result.out;
}

Scratch::Scratch() {
  std::string pattern = fs::canonical(fs::temp_directory_path()) / "gpushim-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) FAIL("cannot make " << pattern);
  path_ = pattern;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

std::string Scratch::write(const fs::path& name, const std::string& text) {
  const fs::path file = path_ / name;
  fs::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << text;
  return file;
}

std::string read(const fs::path& file) {
  const std::ifstream stream(file, std::ios::binary);
  if (!stream) FAIL("cannot read " << file);
  std::ostringstream text;
  text << stream.rdbuf();
  return text.str();
}

}  // namespace gpushim::test
