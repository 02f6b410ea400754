#include "icd_drivers.hpp"

#include "gpu_nodes.hpp"
#include "icd_registry.hpp"
#include "isolate.hpp"
#include "messages.hpp"
#include "os/os.hpp"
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
  const std::string name = os::to_text(os::to_path(library).filename());
  const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
  if (has("nvidia")) return check_nvidia_nodes();
  if (has("amdocl")) return check_amd_nodes();
  if (has("igdrcl") || has("Mesa") || has("Rusticl")) return check_render_nodes();
  return {};
}

std::string subject(const IcdDriver& driver) {
  return driver.library + ", which " + driver.registered_by + " names, ";
}

Trial broken(const IcdDriver& driver, const std::string& what) {
  return {Verdict::broken,
          {{subject(driver) + what + ".",
            "Reinstall that driver and what it needs" +
                (driver.removable.empty() ? "" : ", or remove " + driver.removable) + "."}}};
}

Trial try_here(const IcdDriver& driver, bool binds_lazily, const Backend& loader) {
  const OpenDriver opened = open_icd_driver(driver.library, binds_lazily);
  if (!opened.error.empty()) return broken(driver, "does not load: " + opened.error);
  if (opened.entry == nullptr)
    return broken(driver, "is not an OpenCL driver: it lacks clGetExtensionFunctionAddress");
  try {
    if (has_icd_device(opened, loader)) return {Verdict::has_device};
  } catch (const std::exception& error) {
    return broken(driver, "cannot list its devices: " + describe(error));
  }
  const Problems nodes = check_nodes_of(driver.library);
  Problems problems{
      {subject(driver) + "has no device.",
       nodes.empty() ? "Check that this driver supports the GPU, if there is one for it." : ""}};
  append(problems, nodes);
  return {Verdict::no_device, problems};
}

Fields trial_fields(FieldReader& arguments) {
  const IcdDriver driver{arguments.text(), arguments.text(), arguments.text()};
  const bool binds_lazily = arguments.number() != 0;
  const Trial trial = try_here(driver, binds_lazily, backend_named(arguments.text()));
  Fields fields{std::to_string(static_cast<int>(trial.verdict))};
  add_problems(fields, trial.problems);
  return fields;
}
const Job trial_job("icd driver", trial_fields);

Trial try_apart(const IcdDriver& driver, bool binds_lazily, const Examination& loader,
                const Variables& unset) {
  const Isolated answer = isolate(trial_job,
                                  {driver.library, driver.registered_by, driver.removable,
                                   binds_lazily ? "1" : "0", loader.library.backend->binding},
                                  {loader.limit, ChildOutput::dropped, unset});
  if (!answer.trouble.empty()) return broken(driver, answer.trouble);
  FieldReader fields(answer.fields);
  return {static_cast<Verdict>(fields.number()), fields.problems()};
}

}  // namespace

Variables icd_hiding_variables() {
  return {"CUDA_VISIBLE_DEVICES", "ROCR_VISIBLE_DEVICES", "GPU_DEVICE_ORDINAL", "ZE_AFFINITY_MASK",
          "POCL_DEVICES"};
}

Problems examine_icd_drivers(const Examination& loader) {
  const IcdRegistry registry = read_icd_registry(loader);
  Problems problems = registry.problems;
  for (const IcdDriver& driver : registry.drivers) {
    const auto try_without = [&](const Variables& unset) {
      return try_apart(driver, registry.binds_lazily, loader, unset);
    };
    Trial trial = try_without({});
    if (trial.verdict == Verdict::no_device) {
      const Problems hidden =
          find_hiding_variables(icd_hiding_variables(), [&](const Variables& unset) {
            return try_without(unset).verdict == Verdict::has_device;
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
