// What info says of OpenCL's registered drivers.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/fake.hpp"
#include "support/needs.hpp"
#include "tool/rows.hpp"

namespace gpushim::test {
namespace {

using Catch::Matchers::ContainsSubstring;
using Catch::Matchers::StartsWith;

std::string pocl_icd() {
  const char* file = "/etc/OpenCL/vendors/pocl.icd";
  if (!fs::exists(file)) missing("PoCL is not installed");
  return read(file);
}

void require_icd_loader() {
  if (!has_system_library("libOpenCL.so.1")) missing("no OpenCL ICD loader is installed");
}

// It finds no platform, and its file has the strings that are given.
std::string fake_icd_loader(Scratch& scratch, const Words& strings) {
  std::string source =
      "int clGetPlatformIDs(void) { return -1001; }\nconst char strings[] = \"\\0\"";
  for (const std::string& text : strings) source += " \"" + text + "\\0\"";
  succeed({"gcc", "-shared", "-fPIC", scratch.write("loader.c", source + ";\n"), "-o",
           scratch / "libOpenCL.so.1"});
  return "GPUSHIM_OPENCL_PATH=" + scratch / "libOpenCL.so.1";
}

}  // namespace

TEST_CASE("info says that no OpenCL driver is registered, and that a variable hides the system's") {
  pocl_icd();
  const Scratch scratch;
  const std::string folder = scratch.path();
  CHECK(causes(info_row("opencl", {"OCL_ICD_VENDORS=" + folder})) ==
        Words{"There is no platform: clGetPlatformIDs returns CL_PLATFORM_NOT_FOUND_KHR (-1001).",
              "No driver is registered: " + folder +
                  ", which OCL_ICD_VENDORS names, has no .icd file.",
              "OCL_ICD_VENDORS=" + folder + " hides every device."});
}

TEST_CASE("info names the OpenCL driver that fails, and why") {
  require_icd_loader();
  const auto [option, why] =
      GENERATE(table<std::string, std::string>({{"-DCRASH", "crashed"},
                                                {"-DHANG", "gave no answer in 2 s"},
                                                {"-DEXIT", "ended the process"},
                                                {"-DANOTHER_LIBRARY", "is not an OpenCL driver"}}));
  Scratch scratch;
  const std::string driver = fake_library(scratch / "libdriver.so", {option});
  const std::string icd = scratch.write("vendors/bad.icd", driver + "\n");
  const std::string output = succeed(info({"opencl", "--json", "--timeout=2"}),
                                     {"OCL_ICD_VENDORS=" + scratch / "vendors"});
  CHECK_THAT(causes(rows_of(output).at(0)).at(1),
             StartsWith(driver + ", which " + icd + " names, " + why));
}

TEST_CASE("broken OpenCL drivers are named even when another has a device") {
  Scratch scratch;
  scratch.write("vendors/pocl.icd", pocl_icd());
  const std::string gone = fake_library(scratch / "libgone.so", {"-DANOTHER_LIBRARY"});
  scratch.write("vendors/gpu.icd",
                fake_library(scratch / "libgpu.so", {"-DNEEDS_A_LIBRARY", gone}) + "\n");
  fs::remove(gone);
  const std::string empty = scratch.write("vendors/empty.icd", "");
  const auto row = info_row("opencl", {"OCL_ICD_VENDORS=" + scratch / "vendors"});
  CHECK_FALSE(row.at("devices").empty());
  CHECK(column(row.at("problems"), "kind") == Words{"driver", "driver"});
  CHECK(causes(row).at(0) == empty + " is empty or cannot be read.");
  CHECK_THAT(causes(row).at(1), ContainsSubstring("gpu.icd names, does not load: libgone.so"));
}

TEST_CASE("info names the variable that hides a real OpenCL driver's devices, once") {
  Scratch scratch;
  scratch.write("pocl.icd", pocl_icd());
  const auto row =
      info_row("opencl", {"OCL_ICD_VENDORS=" + scratch.path().string(), "POCL_DEVICES=none"});
  REQUIRE(causes(row).size() == 3);
  CHECK_THAT(causes(row).at(1), ContainsSubstring("pocl.icd names, has no device"));
  CHECK(column(row.at("problems"), "cure") ==
        Words{"", "", "Unset POCL_DEVICES, or correct its value."});
}

TEST_CASE("info reads the folder and the variables that each ICD loader reads") {
  // In NVIDIA's build of Khronos's loader, the folder comes straight after a return instruction.
  const Words khronos{"\\xc3/absent/OpenCL/vendors", "OCL_ICD_FILENAMES"};
  const Words ocl_icd{"/absent/OpenCL/vendors", "OPENCL_VENDOR_PATH"};
  const auto [loader, setting, cause] = GENERATE_COPY(table<Words, std::string, std::string>(
      {{khronos, "OPENCL_VENDOR_PATH=/other", "registered: /absent/OpenCL/vendors cannot be read"},
       {khronos, "OCL_ICD_FILENAMES=:liba.so", "liba.so, which OCL_ICD_FILENAMES names, does not"},
       {khronos, "OCL_ICD_VENDORS=liba.so", "liba.so, which OCL_ICD_VENDORS names, cannot be read"},
       {ocl_icd, "OPENCL_VENDOR_PATH=/other", "/other, which OPENCL_VENDOR_PATH names, cannot be"},
       {ocl_icd, "OCL_ICD_FILENAMES=liba.so", "this ICD loader does not read it"},
       {ocl_icd, "OCL_ICD_VENDORS=liba.so", "liba.so, which OCL_ICD_VENDORS names, does not load"},
       {ocl_icd, "OCL_ICD_VENDORS=a.icd", "a.icd is empty or cannot be read"}}));
  CAPTURE(loader, setting);
  Scratch scratch;
  const std::string path = fake_icd_loader(scratch, loader);
  CHECK_THAT(causes(info_row("opencl", {path, setting})).at(1), ContainsSubstring(cause));
}

}  // namespace gpushim::test
