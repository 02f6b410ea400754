// A kernel's twin is its own source, compiled for the host. The model runs it in place of the GPU's
// instructions, with the grid and the arguments that the runtime put in the dispatch.
#pragma once

#include <map>

#include "code_object.hpp"
#include "twin_prelude.hpp"

namespace amd_model {

struct Launch {
  Size items;
  Size group;
  std::size_t local_memory;
};

// What hipRTC was given.
struct Source {
  std::string text;
  std::map<std::string, std::string> headers;
  std::vector<std::string> flags;
};

void remember_source(std::size_t identity, const Source& source);

// Does nothing for a code object that did not come from hipRTC in this process, or that was
// compiled with -DNO_TWIN.
void run_twin(const CodeObject& code, const Launch& launch,
              const std::vector<std::string>& arguments);

using Twin = void (*)(const Item*);

// Calls the twin once for each item of the launch.
void run_items(Twin twin, const Launch& launch, const char* const* arguments);

}  // namespace amd_model
