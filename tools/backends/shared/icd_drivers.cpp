#include "icd_drivers.hpp"

#include <dlfcn.h>
#include <cstdlib>
#include <filesystem>

#include "gpu_nodes.hpp"
#include "icd_registry.hpp"
#include "isolate.hpp"
#include "messages.hpp"
#include "probe.hpp"

namespace gpushim::tool {
namespace {

enum class Verdict { has_device, no_device, broken };

struct Trial {
  Verdict verdict;
  Problems problems{};
};

// Only the library's name tells whose driver it is.
Problems check_nodes_of(const std::string& library) {
  const std::string name = std::filesystem::path(library).filename();
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (has("nvidia")) return check_nvidia_nodes();
  if (has("amdocl")) return check_amd_nodes();
  if (has("igdrcl") || has("Mesa") || has("Rusticl")) return check_render_nodes();
  return {};
}

class DriverCheck {
 public:
  DriverCheck(const IcdDriver& driver, bool binds_lazily, std::vector<std::string> (*devices)())
      : driver_(driver), binding_(binds_lazily ? RTLD_LAZY : RTLD_NOW), devices_(devices) {}

  [[nodiscard]] Trial run(const Variables& unset, std::chrono::seconds limit) const {
    const auto job = [&] {
      silence_this_process();
      for (const std::string& variable : unset) unsetenv(variable.c_str());
      const Trial trial = run_here();
      Fields fields{std::to_string(static_cast<int>(trial.verdict))};
      add_problems(fields, trial.problems);
      return fields;
    };
    const Isolated answer = isolate(job, limit);
    if (!answer.trouble.empty()) return broken(answer.trouble);
    FieldReader fields(answer.fields);
    return {static_cast<Verdict>(fields.number()), fields.problems()};
  }

 private:
  [[nodiscard]] std::string subject() const {
    return driver_.library + ", which " + driver_.registered_by + " names, ";
  }

  [[nodiscard]] Trial broken(const std::string& what) const {
    return {Verdict::broken,
            {{subject() + what + ".", "Reinstall that driver and what it needs, or remove " +
                                          driver_.registered_by + "."}}};
  }

  [[nodiscard]] Trial run_here() const {
    // Each loader takes one of these as its only driver, and finds nothing through the other.
    setenv("OCL_ICD_VENDORS", driver_.library.c_str(), 1);
    setenv("OCL_ICD_FILENAMES", driver_.library.c_str(), 1);
    void* handle = dlopen(driver_.library.c_str(), binding_ | RTLD_LOCAL);
    if (handle == nullptr) return broken(std::string("does not load: ") + dlerror());
    if (dlsym(handle, "clGetExtensionFunctionAddress") == nullptr)
      return broken("is not an OpenCL driver: it lacks clGetExtensionFunctionAddress");
    try {
      if (!devices_().empty()) return {Verdict::has_device};
    } catch (const std::exception& error) {
      return broken("cannot list its devices: " + describe(error));
    }
    const Problems nodes = check_nodes_of(driver_.library);
    Problems problems{
        {subject() + "has no device.",
         nodes.empty() ? "Check that this driver supports the GPU, if there is one for it." : ""}};
    append(problems, nodes);
    return {Verdict::no_device, problems};
  }

  const IcdDriver& driver_;
  int binding_;
  std::vector<std::string> (*devices_)();
};

}  // namespace

Variables icd_hiding_variables() {
  return {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK",
          "POCL_DEVICES"};
}

Problems examine_icd_drivers(const Examination& loader, std::vector<std::string> (*devices)()) {
  const IcdRegistry registry = read_icd_registry(loader.library.file);
  Problems problems = registry.problems;
  for (const IcdDriver& driver : registry.drivers) {
    const DriverCheck check(driver, registry.binds_lazily, devices);
    Trial trial = check.run({}, loader.limit);
    if (trial.verdict == Verdict::no_device) {
      const Problems hidden =
          find_hiding_variables(icd_hiding_variables(), [&](const Variables& unset) {
            return check.run(unset, loader.limit).verdict == Verdict::has_device;
          });
      if (!hidden.empty()) trial.problems = {{trial.problems.front().cause}};
      append(trial.problems, hidden);
    }
    append(problems, trial.problems);
  }
  for (Problem& problem : problems)
    problem.kind = loader.has_device ? Problem::Kind::driver : Problem::Kind::no_device;
  return problems;
}

}  // namespace gpushim::tool
