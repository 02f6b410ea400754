// Why info finds no device.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/needs.hpp"
#include "tool/fake_driver.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

// Runs info with a /dev of its own, which the shell command `prepare` fills. It gives up its
// capabilities first, so that the files' permissions count.
nlohmann::json row_with_nodes(const std::string& api, const std::string& prepare,
                              const Words& environment) {
  const auto inside = [](const std::string& command) {
    return Words{"unshare",
                 "--map-root-user",
                 "--mount",
                 "sh",
                 "-ec",
                 "mount -t tmpfs none /dev; cd /dev; mkdir dri; echo 6.1.0 > release; "
                 "mount --bind release /proc/sys/kernel/osrelease; " +
                     command + R"(; exec setpriv --bounding-set=-all --inh-caps=-all "$@")",
                 "sh"};
  };
  if (run(inside("true") + Words{"true"}).status != 0)
    skip("a test cannot have mounts of its own here");
  return rows_of(succeed(inside(prepare) + info({api, "--json"}), environment)).at(0);
}

Words fake_drivers(const Scratch& scratch, const Words& options) {
  const std::string file = fake_driver(scratch / "libamdhip64.so.7", options);
  return {"GPUSHIM_CUDA_PATH=" + file, "GPUSHIM_HIP_PATH=" + file};
}

// A working driver of the machine's own would be the cure for each of these faults.
void require_no_real_driver() {
  if (has_system_library("libcuda.so") || has_system_library("libamdhip64.so"))
    skip("this machine has its own CUDA driver or HIP runtime");
}

}  // namespace

TEST_CASE("a driver with a device has no problem, whatever selects the device") {
  const Scratch scratch;
  const auto row = info_row("cuda", fake_drivers(scratch, {}) + Words{"CUDA_VISIBLE_DEVICES=0"});
  CHECK(row.at("devices") == Words{"Fake GPU"});
  CHECK(causes(row) == Words{});
}

TEST_CASE("info gives the driver's code in words, and the cure for that code") {
  require_no_real_driver();
  const auto [status, name, cure] = GENERATE(table<std::string, std::string, std::string>(
      {{"802", "CUDA_ERROR_SYSTEM_NOT_READY", "nvidia-fabricmanager"},
       {"803", "CUDA_ERROR_SYSTEM_DRIVER_MISMATCH", "Reboot"},
       {"804", "CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE", "compat folder"}}));
  const Scratch scratch;
  const auto row = info_row("cuda", fake_drivers(scratch, {"-DSTATUS=" + status}));
  CHECK(row.at("status") == "loaded");
  CHECK_THAT(causes(row).at(0),
             StartsWith("cuInit returns " + name + " (" + status + "): the driver's words."));
  CHECK_THAT(last_cure(row), ContainsSubstring(cure));
}

TEST_CASE("info names the device node that is missing or forbidden") {
  const std::string denied = " cannot be opened: Permission denied.";
  const auto [api, prepare, cause, cure] =
      GENERATE_COPY(table<std::string, std::string, std::string, std::string>(
          {{"cuda", "true", "/dev/nvidiactl does not exist.", "--gpus all"},
           {"cuda", "touch nvidiactl", "/dev/nvidia[0-9]* does not exist.", "--gpus all"},
           {"cuda", "touch nvidiactl nvidia3; chmod 0 nvidia3", "/dev/nvidia3" + denied,
            "administrator"},
           {"cuda", "touch nvidiactl nvidia0 nvidia1; chmod 0 nvidia0",
            "/dev/nvidia-uvm does not exist.", "nvidia_uvm"},
           {"cuda", "touch nvmap; chmod 060 nvmap", "/dev/nvmap" + denied, "Join the group"},
           {"cuda", "echo 6.6-microsoft-standard-WSL2 > release", "/dev/dxg does not exist.",
            "Windows"},
           {"hip", "touch dxg; chmod 0 dxg", "/dev/dxg" + denied, "administrator"},
           {"hip", "true", "/dev/kfd does not exist.", "amdgpu"},
           {"hip", "touch kfd; chmod 060 kfd", "/dev/kfd" + denied, "Join the group root"},
           {"hip", "touch kfd", "/dev/dri/renderD* does not exist.", "--device /dev/dri"}}));
  CAPTURE(api, prepare);
  const Scratch scratch;
  const auto row = row_with_nodes(api, prepare, fake_drivers(scratch, {without_device}));
  CHECK(causes(row).at(1) == cause);
  CHECK_THAT(column(row.at("problems"), "cure").at(1), ContainsSubstring(cure));
}

TEST_CASE("device nodes that open are not blamed") {
  const Scratch scratch;
  const Words drivers = fake_drivers(scratch, {without_device});
  const std::string nodes = "touch nvidiactl nvidia0 nvidia-uvm kfd dri/renderD128";
  CHECK_THAT(last_cure(row_with_nodes("cuda", nodes, drivers)), ContainsSubstring("nvidia-smi"));
  CHECK_THAT(last_cure(row_with_nodes("hip", nodes, drivers)), ContainsSubstring("rocminfo"));
}

TEST_CASE("the real HIP runtime without /dev/kfd gives its own words, and info names the node") {
  const std::string folder = libraries_of("rocm-6.3.3");
  CHECK(
      causes(row_with_nodes("hip", "true",
                            {"LD_LIBRARY_PATH=" + folder, "GPUSHIM_HIP_PATH=" + folder})) ==
      Words{"hipGetDeviceCount returns hipErrorNoDevice (100): no ROCm-capable device is detected.",
            "/dev/kfd does not exist."});
}

TEST_CASE("info blames just the variables that hide the devices") {
  const auto [api, settings, guilty] = GENERATE(table<std::string, Words, Words>(
      {{"cuda", {"CUDA_VISIBLE_DEVICES=", "HIP_VISIBLE_DEVICES=-1"}, {"CUDA_VISIBLE_DEVICES=''"}},
       {"cuda", {"FUTURE_VISIBLE_DEVICES=7"}, {"FUTURE_VISIBLE_DEVICES=7"}},
       {"hip", {"HIP_VISIBLE_DEVICES=0", "GPU_DEVICE_ORDINAL=4"}, {"GPU_DEVICE_ORDINAL=4"}},
       {"hip",
        {"HIP_VISIBLE_DEVICES=1", "ROCR_VISIBLE_DEVICES=-1"},
        {"HIP_VISIBLE_DEVICES=1", "ROCR_VISIBLE_DEVICES=-1"}}}));
  const Scratch scratch;
  const Words found = causes(info_row(api, fake_drivers(scratch, {}) + settings));
  Words expected{found.at(0)};
  for (const std::string& setting : guilty) expected.push_back(setting + " hides every device.");
  CHECK(found == expected);
}

TEST_CASE("variables that ask for no device are named beside a missing node") {
  const Scratch scratch;
  const Words settings{"CUDA_VISIBLE_DEVICES=-1", "NVIDIA_VISIBLE_DEVICES=void"};
  CHECK(
      causes(row_with_nodes("cuda", "true", fake_drivers(scratch, {without_device}) + settings)) ==
      Words{"cuInit returns CUDA_ERROR_NO_DEVICE (100): the driver's words.",
            "/dev/nvidiactl does not exist.",
            "NVIDIA_VISIBLE_DEVICES=void asks the container's runtime for no GPU.",
            "CUDA_VISIBLE_DEVICES=-1 names no device, and may hide them as well."});
}

TEST_CASE("a driver that crashes as it starts is named") {
  const Scratch scratch;
  const auto row = info_row("cuda", fake_drivers(scratch, {"-DON_INIT=abort()"}));
  CHECK(row.at("status") == "failed");
  CHECK(row.at("file") == scratch / "libamdhip64.so.7");
  CHECK_THAT(row.at("message").get<std::string>(), StartsWith("the library crashed"));
}

}  // namespace gpushim::test
