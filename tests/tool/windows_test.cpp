// gpushim info and gpushim smoke on Windows. These run under Wine.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_contains.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "tool/fake_driver.hpp"
#include "tool/rows.hpp"
#include "tool/wine.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

std::string fake_dll(const fs::path& file, const Words& options = {},
                     const char* source = "fake_driver.c") {
  return build_for_windows(file,
                           Words{"-shared", config::source / "tests/tool" / source} + options);
}

Result run_tool(const Words& arguments, const Words& environment = {}) {
  return wine(Words{windows_tool()} + arguments, environment);
}

nlohmann::json windows_info(const std::string& api, const Words& environment) {
  return rows_of(run_tool({"info", api, "--json"}, environment).out).at(0);
}

// A key under HKLM that lasts as long as this object, since the tests share one registry.
class RegistryKey {
 public:
  explicit RegistryKey(const std::string& key) : key_("HKLM\\" + key) {}
  RegistryKey(const RegistryKey&) = delete;
  RegistryKey& operator=(const RegistryKey&) = delete;
  ~RegistryKey() { wine({"reg", "delete", key_, "/f"}); }

  void set(const std::string& name, const std::string& type, const std::string& value) const {
    REQUIRE(wine({"reg", "add", key_, "/v", name, "/t", type, "/d", value, "/f"}).status == 0);
  }

 private:
  std::string key_;
};

}  // namespace

TEST_CASE("smoke runs a kernel through the system's OpenCL.dll, and info finds nothing wrong",
          "[.][windows]") {
  const Result result = run_tool({"smoke", "opencl", "--require=opencl", "--json", "--trace"});
  CHECK(result.status == 0);
  CHECK(column(rows_of(result.out), "result") == Words{"passed"});
  CHECK_THAT(result.err, ContainsSubstring("clEnqueueNDRangeKernel("));
  const auto row = windows_info("opencl", {});
  CHECK(row.at("file") == R"(C:\windows\system32\opencl.dll)");
  CHECK_FALSE(row.at("devices").empty());
  CHECK(row.at("other_copies").empty());
  CHECK(causes(row) == Words{});
}

TEST_CASE("a DLL that crashes, hangs or exits costs only its own row", "[.][windows]") {
  const auto [fault, reason] = GENERATE(table<std::string, std::string>(
      {{"abort()", "crashed: Aborted"},
       {"*(volatile int*)0=0", "crashed: Access violation (0xC0000005)"},
       {"__builtin_trap()", "crashed: Exception (0xC000001D)"},
       {"_sleep(600000)", "gave no answer in 5 s"},
       {"puts(\"noise\"),exit(-1)", "ended the process"}}));
  const Scratch scratch;
  const std::string dll = fake_dll(scratch / "amdhip64_7.dll", {"-DON_INIT=" + fault});
  const Words settings{"GPUSHIM_CUDA_PATH=" + dll, "GPUSHIM_HIP_PATH=" + dll};
  const bool hangs = fault.starts_with("_sleep");
  const Result result = run_tool(
      {"smoke", "cuda", "hip", "--json", hangs ? "--timeout=5" : "--timeout=120"}, settings);
  CHECK(result.status == 1);
  CHECK(column(rows_of(result.out), "result") == Words{"failed", "not installed"});
  CHECK(column(rows_of(result.out), "reason").at(0) == "the library " + reason);
  if (hangs) return;
  const auto rows = rows_of(run_tool({"info", "cuda", "hip", "--json"}, settings).out);
  CHECK(column(rows, "status") == Words{"failed", "loaded"});
  CHECK(rows.at(1).at("devices") == Words{"Fake GPU"});
}

TEST_CASE("info finds the copy that has a device, where no path is ASCII", "[.][windows]") {
  const Scratch scratch;
  const fs::path folder = scratch / outside_ascii;
  const std::string first = fake_dll(folder / "first/nvcuda.dll", {without_device});
  const std::string second = fake_dll(folder / "second/nvcuda.dll");
  fs::copy_file(windows_tool(), folder / "gpushim.exe");
  // The first folder is there twice, in two spellings.
  const Words settings{"WINEPATH=" + in_wine(folder / "FIRST") + ";" + in_wine(folder / "first") +
                       ";" + in_wine(folder / "second")};
  const auto row =
      rows_of(wine({folder / "gpushim.exe", "info", "cuda", "--json"}, settings).out).at(0);
  CHECK(column(row.at("other_copies"), "file") == Words{second});
  CHECK(causes(row).back() == "This copy has no device, but " + second + " has Fake GPU.");
  CHECK(last_cure(row) == "Set GPUSHIM_CUDA_PATH=" + second);
  CHECK(windows_info("cuda", {"GPUSHIM_CUDA_PATH=" + first}).at("file") == first);
  CHECK_THAT(run_tool({"info", outside_ascii}).err, ContainsSubstring("'" + outside_ascii + "'"));
}

TEST_CASE("the short text names a file that is no DLL, and the variable that led to it",
          "[.][windows]") {
  Scratch scratch;
  const std::string file = in_wine(scratch.write(outside_ascii + "/nvcuda.dll", "text"));
  const std::string setting = "GPUSHIM_CUDA_PATH=" + in_wine(scratch / outside_ascii);
  CHECK_THAT(run_tool({"info", "cuda"}, {setting}).out,
             ContainsSubstring(file + ": not a library") && ContainsSubstring(setting + ": "));
}

TEST_CASE("a driver with no device gets advice for Windows, and none for Linux", "[.][windows]") {
  const auto [api, status, cure] =
      GENERATE(table<std::string, std::string, std::string>({{"cuda", "100", "Device Manager"},
                                                             {"cuda", "803", "System32"},
                                                             {"cuda", "2", "paging file"},
                                                             {"hip", "100", "hipInfo"}}));
  const Scratch scratch;
  const std::string dll = fake_dll(scratch / "amdhip64_7.dll", {"-DSTATUS=" + status});
  const auto row = windows_info(api, {"GPUSHIM_CUDA_PATH=" + dll, "GPUSHIM_HIP_PATH=" + dll});
  CHECK(causes(row).size() == 1);
  CHECK_THAT(last_cure(row), ContainsSubstring(cure));
}

TEST_CASE("info blames the variable that hides the devices, whatever the case of its name",
          "[.][windows]") {
  const Scratch scratch;
  const Words found =
      causes(windows_info("cuda", {"GPUSHIM_CUDA_PATH=" + fake_dll(scratch / "nvcuda.dll"),
                                   "Cuda_Visible_Devices=-1", "HIP_VISIBLE_DEVICES=-1"}));
  REQUIRE(found.size() == 2);
  CHECK(found.back() == "CUDA_VISIBLE_DEVICES=-1 hides every device.");
}

TEST_CASE("every row's calls reach one trace file", "[.][windows]") {
  const Scratch scratch;
  const std::string dll = fake_dll(scratch / "amdhip64_7.dll");
  run_tool({"info", "cuda", "hip"}, {"GPUSHIM_CUDA_PATH=" + dll, "GPUSHIM_HIP_PATH=" + dll,
                                     "GPUSHIM_TRACE_FILE=" + in_wine(scratch / "trace.log")});
  CHECK_THAT(read(scratch / "trace.log"),
             ContainsSubstring("cuInit(") && ContainsSubstring("hipGetDeviceCount("));
}

TEST_CASE("info tries each OpenCL driver that the registry names", "[.][windows]") {
  Scratch scratch;
  const fs::path folder = scratch / outside_ascii;
  // It finds no platform, and has the strings of Khronos's loader.
  const std::string source = scratch.write("loader.c", R"(
int clGetPlatformIDs(void) { return -1001; }
const char* strings[] = {"SOFTWARE\\Khronos\\OpenCL\\Vendors", "OCL_ICD_FILENAMES"};
)");
  const Words loader{"GPUSHIM_OPENCL_PATH=" +
                     build_for_windows(folder / "OpenCL.dll", {"-shared", source})};
  const std::string key = R"(HKLM\SOFTWARE\Khronos\OpenCL\Vendors)";
  CHECK(causes(windows_info("opencl", loader)).at(1) ==
        "No driver is registered: neither a display driver nor " + key + " names one.");

  const std::string good = fake_dll(folder / "good.dll", {}, "fake_icd.c");
  const std::string gone = in_wine(folder / "gone.dll");
  const RegistryKey vendors(R"(SOFTWARE\Khronos\OpenCL\Vendors)");
  vendors.set(good, "REG_DWORD", "0");
  vendors.set(gone, "REG_DWORD", "0");
  vendors.set("off.dll", "REG_DWORD", "1");

  const std::string crashing = fake_dll(folder / "gpu.dll", {"-DON_INIT=abort()"}, "fake_icd.c");
  const std::string displays = "{4d36e968-e325-11ce-bfc1-08002be10318}";
  const RegistryKey device(R"(SYSTEM\CurrentControlSet\Enum\ROOT\GPUSHIM\0000)");
  device.set("ClassGUID", "REG_SZ", displays);
  device.set("Driver", "REG_SZ", displays + "\\0042");
  const RegistryKey driver(R"(SYSTEM\CurrentControlSet\Control\Class\)" + displays + "\\0042");
  driver.set("OpenCLDriverName", "REG_SZ", crashing);

  const std::string other = fake_dll(folder / "other.dll");
  const auto row = windows_info("opencl", loader + Words{"OCL_ICD_FILENAMES=;" + other});
  const Words found = causes(row);
  // The first is the loader's own answer, and the last says that Wine's OpenCL.dll has a device.
  REQUIRE(found.size() == 6);
  CHECK(found[1] == "off.dll is switched off in " + key + ".");
  CHECK_THAT(found[2], StartsWith(other + ", which OCL_ICD_FILENAMES names, is not an OpenCL"));
  CHECK(found[3] == crashing + ", which a display driver names, crashed: Aborted.");
  CHECK_THAT(found[4], StartsWith(gone + ", which " + key + " names, does not load: error 126"));
  CHECK(column(row.at("problems"), "cure").at(4) ==
        "Reinstall that driver and what it needs, or remove its value from that key.");
  CHECK_THAT(causes(windows_info("opencl", loader + Words{"ZE_AFFINITY_MASK=9"})),
             Catch::Matchers::Contains("ZE_AFFINITY_MASK=9 hides every device."));
}

}  // namespace gpushim::test
