#include "twins.hpp"

#include <cxxabi.h>
#include <dlfcn.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <memory>
#include <mutex>

namespace amd_model {
namespace {

namespace fs = std::filesystem;

struct Program {
  Source source;
  std::map<std::string, void*> libraries;  // One for each kernel that has run.
};

// A twin's local memory and variables are static, so only one runs at a time.
std::mutex lock;
// Never destroyed, because the queues still run while the process exits.
auto& programs = *new std::map<std::size_t, Program>;

bool succeeds(std::vector<std::string> command) {
  std::vector<char*> words;
  words.reserve(command.size() + 1);
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child = 0;
  int status = 0;
  return posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) == 0 &&
         waitpid(child, &status, 0) == child && status == 0;
}

// Returns "scale<float>" for the symbol of void scale<float>(float*).
std::string expression_for(const std::string& symbol) {
  if (!symbol.starts_with("_Z")) return symbol;
  const std::unique_ptr<char, void (*)(void*)> demangled(
      abi::__cxa_demangle(symbol.c_str(), nullptr, nullptr, nullptr), std::free);
  const std::string text = demangled.get();
  const std::size_t start = text.starts_with("void ") ? text.find(' ') + 1 : 0;
  return text.substr(start, text.rfind('(') - start);
}

void* build(const Source& source, const std::string& kernel) {
  std::string name = fs::temp_directory_path() / "gpushim-twin-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fault("cannot create " + name);
  const fs::path folder = name;
  for (const auto& [header, text] : source.headers) {
    fs::create_directories((folder / header).parent_path());
    std::ofstream(folder / header) << text;
  }
  std::ofstream(folder / "twin.cpp") << source.text << R"(
extern "C" void twin(const amd_model::Item* item) {
  twin_item = item;
  amd_model::call(TWIN_KERNEL, *item);
})";
  std::vector<std::string> command{TWIN_COMPILER,
                                   "-w",
                                   "-shared",
                                   "-fPIC",
                                   "-nostdlib",
                                   "-I" + name,
                                   "-include",
                                   TWIN_PRELUDE,
                                   "-DTWIN_KERNEL=" + expression_for(kernel),
                                   folder / "twin.cpp",
                                   "-o",
                                   folder / "twin.so"};
  for (const std::string& flag : source.flags) {
    if (!flag.starts_with("--offload-arch")) command.push_back(flag);
  }
  void* library = succeeds(command) ? dlopen((folder / "twin.so").c_str(), RTLD_NOW) : nullptr;
  fs::remove_all(folder);
  if (library == nullptr) fault("cannot build a twin of " + kernel);
  return library;
}

}  // namespace

void remember_source(std::size_t identity, const Source& source) {
  if (std::ranges::count(source.flags, "-DNO_TWIN") != 0) return;
  const std::lock_guard guard(lock);
  programs[identity].source = source;
}

void run_twin(const CodeObject& code, const Launch& launch,
              const std::vector<std::string>& arguments) {
  const std::lock_guard guard(lock);
  const auto program = programs.find(code.identity);
  if (program == programs.end()) return;
  void*& library = program->second.libraries[code.kernel.name];
  if (library == nullptr) library = build(program->second.source, code.kernel.name);

  std::vector<std::pair<void*, std::span<char>>> variables;
  for (const auto& [name, bytes] : code.variables) {
    if (void* copy = dlsym(library, name.c_str())) variables.emplace_back(copy, bytes);
  }
  std::vector<const char*> starts;
  starts.reserve(arguments.size());
  for (const std::string& argument : arguments) starts.push_back(argument.data());

  for (const auto& [copy, bytes] : variables) std::memcpy(copy, bytes.data(), bytes.size());
  run_items(reinterpret_cast<Twin>(dlsym(library, "twin")), launch, starts.data());
  for (const auto& [copy, bytes] : variables) std::memcpy(bytes.data(), copy, bytes.size());
}

}  // namespace amd_model
