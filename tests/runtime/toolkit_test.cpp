// Libraries that link or open each other, in the layouts of NVIDIA's toolkits and wheels.
#include <catch2/catch_test_macros.hpp>

#include "support/config.hpp"
#include "support/process.hpp"

namespace gpushim::test {
namespace {

const std::string basic_symbols = R"(
int cublasCreate_v2, cudnnCreate, cudnnGetVersion, cufftPlan1d, cusparseCreate;
int cublasGetProperty(int which, int* value) { return *value = 0; }
int cufftGetProperty(int which, int* value) { return *value = 0; }
int cusparseGetProperty(int which, int* value) { return *value = 0; }
)";

const std::string finds_its_folder = "-Wl,-rpath,$ORIGIN";

class Installed {
 public:
  // Builds a library, which links those among the options.
  std::string add(const std::string& file, const Words& options = {},
                  const std::string& source = basic_symbols) {
    const fs::path path = scratch_ / file;
    fs::create_directories(path.parent_path());
    succeed(Words{"cc", "-shared", "-fPIC", "-nostdlib", "-o", path,
                  scratch_.write("source.c", source), "-Wl,--no-as-needed",
                  "-Wl,-soname," + path.filename().string()} +
            options);
    return path;
  }

  // What is loaded after the steps of programs/toolkit.c. The folder "system" is on the library
  // path.
  Words loaded_by(const Words& steps, const Words& environment = {}) {
    return lines_of(succeed(Words{config::programs / "toolkit"} + steps,
                            environment + Words{"LD_LIBRARY_PATH=" + scratch_ / "system"}));
  }

 private:
  Scratch scratch_;
};

}  // namespace

TEST_CASE("the siblings that a library links, and theirs, come from its own wheels") {
  Installed installed;
  const std::string linker = installed.add("nvidia/nvjitlink/lib/libnvJitLink.so.12");
  const std::string inner = installed.add("nvidia/cublas/lib/libcublasLt.so.12", {linker});
  const std::string outer = installed.add("nvidia/cusparse/lib/libcusparse.so.12", {inner});
  installed.add("nvidia/cu13/lib/libcublasLt.so.12");
  installed.add("system/libnvJitLink.so.12");
  CHECK(installed.loaded_by({"cusparse"}, {"GPUSHIM_CUSPARSE_PATH=" + outer}) ==
        Words{linker, inner, outer});
}

TEST_CASE(
    "a linked sibling comes from the library's folder, unless it is loaded, absent or unfit") {
  Installed installed;
  const std::string systems = installed.add("system/libcublasLt.so.13");
  const std::string own = installed.add("toolkit/libcublasLt.so.13");
  const std::string library = installed.add("toolkit/libcublas.so.13", {own, finds_its_folder});
  const Words chosen{"GPUSHIM_CUBLAS_PATH=" + library};
  CHECK(installed.loaded_by({"cublas"}, chosen) == Words{own, library});
  CHECK(installed.loaded_by({systems, "cublas"}, chosen) == Words{systems, library});
  fs::resize_file(own, 1000);
  CHECK(installed.loaded_by({"cublas"}, chosen) == Words{library, systems});
  fs::remove(own);
  CHECK(installed.loaded_by({"cublas"}, chosen) == Words{library, systems});
}

TEST_CASE("siblings that link each other are loaded") {
  Installed installed;
  const std::string library = installed.add("toolkit/libcublas.so.13");
  const std::string other = installed.add("toolkit/libcublasLt.so.13", {library, finds_its_folder});
  installed.add("toolkit/libcublas.so.13", {other, finds_its_folder});
  CHECK(installed.loaded_by({"cublas"}, {"GPUSHIM_CUBLAS_PATH=" + library}) ==
        Words{library, other});
}

TEST_CASE("a rejected library leaves nothing loaded that was opened for it") {
  Installed installed;
  const std::string linked = installed.add("toolkit/libcublasLt.so.13", {}, "int another;");
  installed.add("toolkit/libnvrtc.so.13");
  for (const char* source : {"int no_basic_symbol;", "extern int absent; int* use = &absent;"}) {
    const std::string library = installed.add("toolkit/libcublas.so.13", {linked}, source);
    CHECK(installed.loaded_by({"cublas"}, {"GPUSHIM_CUBLAS_PATH=" + library}) == Words{"failed"});
  }
}

TEST_CASE("a part is opened early only if the library would find no copy of it, or another") {
  Installed installed;
  const std::string part = installed.add("own/libcudnn_graph.so.9");
  const std::string library = installed.add("own/libcudnn.so.9");
  const Words chosen{"GPUSHIM_CUDNN_PATH=" + library};
  CHECK(installed.loaded_by({"cudnn"}, chosen) == Words{library, part});
  installed.add("own/libcudnn.so.9", {finds_its_folder, "-Wl,--enable-new-dtags"});
  CHECK(installed.loaded_by({"cudnn"}, chosen) == Words{library});
  installed.add("system/libcudnn_graph.so.9");
  CHECK(installed.loaded_by({"cudnn"}, chosen) == Words{library, part});
}

TEST_CASE("a library whose version query opens a part gets its own") {
  Installed installed;
  const std::string part = installed.add("own/libcudnn_graph.so.9");
  installed.add("system/libcudnn_graph.so.9");
  const std::string library =
      installed.add("own/libcudnn.so.9", {"-ldl", "-lc"}, basic_symbols + R"(#include <dlfcn.h>
int cudnnGetProperty(int which, int* value) {
  *value = 9;
  return dlopen("libcudnn_graph.so.9", RTLD_NOW) == 0;
})");
  CHECK(installed.loaded_by({"cudnn"}, {"GPUSHIM_CUDNN_PATH=" + library}) == Words{library, part});
}

TEST_CASE("another wheel's library is opened early only if the parts' run path misses it") {
  Installed installed;
  const std::string library = installed.add("nvidia/cudnn/lib/libcudnn.so.9", {finds_its_folder});
  installed.add("nvidia/cudnn/lib/libcudnn_graph.so.9", {"-Wl,-rpath,$ORIGIN/../../cublas/lib"});
  installed.add("nvidia/cublas/lib/libcublasLt.so.12");
  installed.add("nvidia/cu13/lib/libnvrtc.so.13");
  const std::string missed = installed.add("nvidia/cuda_nvrtc/lib/libnvrtc.so.12");
  CHECK(installed.loaded_by({"cudnn"}, {"GPUSHIM_CUDNN_PATH=" + library}) ==
        Words{library, missed});
}

TEST_CASE("with two toolkits' wheels installed, each library follows the first one's") {
  Installed installed;
  Words older;
  Words newer;
  for (const char* file :
       {"cublas/lib/libcublas.so.12", "cusparse/lib/libcusparse.so.12", "cufft/lib/libcufft.so.11"})
    older.push_back(installed.add(std::string("nvidia/") + file));
  for (const char* file : {"libcublas.so.13", "libcusparse.so.12", "libcufft.so.12"}) {
    newer.push_back(installed.add(std::string("nvidia/cu13/lib/") + file));
    installed.add(std::string("system/") + file);
  }
  CHECK(installed.loaded_by({older[0], "cusparse", "cufft"}) == older);
  CHECK(installed.loaded_by({newer[0], "cusparse", "cufft"}) == newer);
  // As a run path would have found it.
  older[0] = fs::path(older[1]).parent_path() / "../../cublas/lib/libcublas.so.12";
  CHECK(installed.loaded_by({older[0], "cusparse", "cufft"}) == older);
}

TEST_CASE("a library that is released apart from the toolkit leads to one only from its wheel") {
  Installed installed;
  const std::string systems = installed.add("system/libcublas.so.13");
  installed.add("usr/lib/libcublas.so.12");
  const std::string packaged = installed.add("usr/lib/libnccl.so.2");
  CHECK(installed.loaded_by({packaged, "cublas"}) == Words{packaged, systems});
  const std::string wheels = installed.add("nvidia/cublas/lib/libcublas.so.12");
  const std::string in_wheel = installed.add("nvidia/nccl/lib/libnccl.so.2");
  CHECK(installed.loaded_by({in_wheel, "cublas"}) == Words{in_wheel, wheels});
}

}  // namespace gpushim::test
