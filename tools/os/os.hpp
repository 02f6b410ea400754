// All that the command needs from the operating system. Each folder here implements it, and each
// source file is empty on the systems that it is not for. On Windows, all text is UTF-8.
#pragma once

#include <chrono>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace gpushim::tool::os {

using Words = std::vector<std::string>;

#ifdef _WIN32
inline constexpr bool is_windows = true;
inline constexpr const char* separators = "\\/";
inline constexpr char list_separator = ';';
#else
inline constexpr bool is_windows = false;
inline constexpr const char* separators = "/";
inline constexpr char list_separator = ':';
#endif

// ---- This process ----

// The words that follow the program's name.
Words arguments(int argc, char** argv);

// Call this before any file is opened.
void prepare_standard_streams();

// Writes to stdout or stderr, and flushes. Sets errno if it fails.
bool write(std::FILE* stream, const std::string& text);

// An empty variable is not an unset one.
std::optional<std::string> variable(const std::string& name);

// Where the case of a name does not matter, they are in capitals.
Words variable_names();

// For gpushim and for the programs that this process starts. A vendor's DLL may have its own copy
// of the environment, which does not change.
void set_variable(const std::string& name, const std::string& value);
void unset_variable(const std::string& name);

// ---- Paths ----

// std::filesystem's own conversions use the ANSI code page on Windows.
std::filesystem::path to_path(const std::string& text);
std::string to_text(const std::filesystem::path& path);

// The one spelling of a file's path, with links resolved. The same path if that fails.
std::string real_path(const std::string& path);

std::filesystem::path program_path();

// ---- Other processes ----

struct ChildTask {
  std::string request;
  Words unset;    // The environment variables that the child does not get.
  bool is_quiet;  // What it prints is dropped. Otherwise all of that goes to stderr.
  std::chrono::seconds limit;
};

struct ChildResult {
  std::string answer;
  std::string trouble;  // How it crashed or hung. Empty if it merely exited, however early.
};

using Server = std::string (*)(const std::string& request);

// Calls the server in a child process, which may be a fork or a new run of this program.
ChildResult run_child(Server server, const ChildTask& task);

// If the arguments are those that run_child gives a new run, serves its request and never returns.
void serve_if_child(Server server, const Words& arguments);

struct CommandResult {
  int status;         // As a shell gives it: 127 if there is no such program, 126 if it cannot run.
  std::string error;  // Why it did not run.
};

// Runs a program in place of this one, and may never return. The command's arguments must be the
// last of this process's own, because on Windows they are passed on just as they were typed.
CommandResult hand_over_to(const Words& command);

}  // namespace gpushim::tool::os
