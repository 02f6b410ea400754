#include "bind/bound.hpp"

#include <catch2/catch_test_macros.hpp>

#include "support/config.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

const Words naming{"--name", "mine", "--library", "libmine.so.1", "--library", "libmine.dll"};

}  // namespace

Bound::Bound(const std::string& text) { scratch.write(header, text); }

Result Bound::bind(const Words& options) const {
  return generator(Words{"bind", header, "--out", out} + naming + options);
}

Subject Bound::subject(const Words& options) const {
  return bind_subject(Words{header} + naming + options, scratch / "include", scratch);
}

Words Bound::functions(const Words& options) const {
  Words names;
  for (const gen::Declaration& declaration : subject(options).api.declarations) {
    if (declaration.kind == gen::Declaration::Kind::function) names.push_back(declaration.name);
  }
  return names;
}

Words Bound::build_library(const std::string& source) {
  fs::create_directories(scratch / "lib");
  succeed(Words{target().cc, "-O1", "-I", scratch / "include", scratch.write("library.c", source)} +
          target().library_options(scratch / "lib/libmine.so.1"));
  return {"LD_LIBRARY_PATH=" + scratch / "lib"};
}

std::string Bound::build_program(const std::string& file, const std::string& source) {
  const Words includes{"-I", out + "/include", "-I", config::source / "runtime/include"};
  succeed(compiler("gcc", file.ends_with(".c") ? "gnu11" : "c++17") + includes +
          Words{"-c", scratch.write(file, source), "-o", scratch / "main.o"});
  succeed(Words{target().cxx, "-std=c++17", "-fno-exceptions", "-funwind-tables",
                scratch / "main.o", out + "/slots.cpp", out + "/names.cpp", out + "/shim.cpp",
                target().archives / "libgpushim_runtime.a"} +
          includes + target().program_options(scratch / "main"));
  return scratch / "main";
}

Subject bind_subject(const Words& arguments, const fs::path& include_folder,
                     const Scratch& scratch) {
  fs::remove(scratch / "spec.toml");
  const Result result = generator(
      Words{"bind", "--out", scratch / "out", "--write-spec", scratch / "spec.toml"} + arguments);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return {scratch / "spec.toml", scratch / "out", include_folder};
}

void check_sources_compile(const Subject& subject, const std::string& family) {
  const Words options = strict + subject.our_options();
  Scratch scratch;
  const std::string all =
      scratch.write("all.cpp",
                    "#define GPUSHIM_DETAIL_PORTABLE_SHIM\n#include "
                    "<slots.cpp>\n#include <names.cpp>\n#include <shim.cpp>\n#define "
                    "GPUSHIM_TRACING\n#include <trace.cpp>\n");
  succeed(compiler(family, "c++17") + options +
          Words{"-I", subject.folder, "-c", all, "-o", scratch / "all.o"});
  succeed(compiler(family, "c++17") + options +
          Words{"-c", subject.folder / "shim.cpp", "-o", scratch / "shim.o"});
  succeed(compiler(family, "c11") + options +
          Words{"-fsyntax-only",
                scratch.write("header.c", "#include <gpushim/" + subject.api.name + ".h>\n")});
}

}  // namespace gpushim::test
