#include "backend.hpp"

#include <algorithm>

#include "brief_error.hpp"
#include "vector_add.hpp"

namespace gpushim::tool {

std::vector<std::string> api_names() {
  std::vector<std::string> names;
  for (const Backend& backend : backends()) {
    if (backend.is_default) names.emplace_back(backend.api);
  }
  return names;
}

std::vector<std::string> binding_names() {
  std::vector<std::string> names;
  for (const Backend& backend : backends()) names.emplace_back(backend.binding);
  return names;
}

const Backend& backend_named(const std::string& name) {
  const std::vector<Backend>& all = backends();
  return *std::find_if(all.begin(), all.end(), [&](const Backend& backend) {
    return name == backend.binding || (backend.is_default && name == backend.api);
  });
}

const Backend& backend_for(const std::string& name) {
  const std::vector<Backend>& all = backends();
  const Backend& named = backend_named(name);
  if (gpushim_load(named.library()) != 0 || gpushim_status(named.library()) != GPUSHIM_WRONG_MAJOR)
    return named;
  const auto other = std::find_if(all.begin(), all.end(), [&](const Backend& backend) {
    return name == backend.api && gpushim_load(backend.library()) != 0;
  });
  return other != all.end() ? *other : named;
}

Checked compile_and_launch(const Operations& compiler, const Operations& launcher) {
  const std::string code = compiler.compile(launcher.target());
  VectorAdd::verify_compiled(code);
  return launcher.launch(code);
}

Operations no_operations() { return {}; }

Operations compiler_operations(std::string (*compile)(const std::string& target),
                               const std::string& launcher) {
  const auto check = [=] {
    return compile_and_launch({nullptr, nullptr, compile}, backend_for(launcher).operations());
  };
  return {check, nullptr, compile};
}

Operations compiler_for(const std::string& api) {
  const Backend& backend = backend_for(api);
  if (gpushim_load(backend.library()) == 0) {
    const std::string lack = "the check has nothing to compile with. ";
    throw NotInstalled(lack + gpushim_error(backend.library()),
                       lack + brief_error(backend.library()));
  }
  return backend.operations();
}

}  // namespace gpushim::tool
