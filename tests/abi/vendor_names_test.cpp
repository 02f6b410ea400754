// Under each of the vendor's file names, a program must see what the vendor's file declares.
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators_all.hpp>

#include "abi/omitted.hpp"
#include "support/inventory.hpp"
#include "support/needs.hpp"
#include "support/subject.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

// For a file that is not C: every word that the preprocessor leaves, and each macro's name.
Names words_in_cxx(const Subject& subject, const std::string& source, const Words& options) {
  const Words command = subject.cxx_compiler() + options + Words{"-E", "-P", source};
  Names names = gen::identifiers_in(succeed(command));
  for (const std::string& line : lines_of(succeed(command + Words{"-dM"}))) {
    const std::string name = words_of(line).at(1);
    names.insert(name.substr(0, name.find('(')));
  }
  return names;
}

// What ours may have beyond the vendor's: what the vendor has dropped, and the supplements' code.
Names allowed_extras(const Subject& subject) {
  Names names;
  for (const gen::Declaration& declaration : subject.api.declarations) {
    if (!declaration.retired) continue;
    names.insert(declaration.name);
    gen::walk(declaration.type, [&](const gen::Type& type) {
      if (type.is_tag()) names.insert(type.name);
      for (const gen::Field& field : type.fields) names.insert(field.name);
      for (const gen::Enumerator& entry : type.enumerators) names.insert(entry.name);
    });
  }
  for (const gen::Supplement& supplement : subject.spec.supplements)
    names.merge(gen::identifiers_in(supplement.text));
  return names;
}

// The names that may differ in any of the binding's files.
Names excused_names(const Subject& subject) {
  Scratch scratch;
  Names excused = allowed_extras(subject);
  excused.merge(inventory(
      scratch.write("loader.c", "#include <gpushim/" + subject.api.binding() + "_loader.h>\n"),
      subject.our_options()));
  for (const gen::Omission& omission : subject.api.omissions) excused.insert(omission.name);
  excused.merge(names_in_omitted_headers(subject));
  excused.merge(names_in_used_headers(subject));
  excused.insert(subject.spec.define.begin(), subject.spec.define.end());
  return excused;
}

Words differences(const Subject& subject, const std::string& file, const Words& view,
                  Names excused) {
  Scratch scratch;
  const std::string source = scratch.write("one.c", "#include <" + file + ">\n");
  const Words theirs = view + subject.vendor_options();
  const Words ours = view + subject.our_options();
  // These files of the vendors' give C nothing, where ours give it the types.
  const bool is_c =
      file != "hip/hip_vector_types.h" && file != "channel_descriptor.h" &&
      run(compiler("gcc", "gnu11") + theirs + Words{"-fsyntax-only", source}).status == 0;
  const Names vendors = is_c ? inventory(source, theirs) : words_in_cxx(subject, source, theirs);
  const Names shown = is_c ? inventory(source, ours) : words_in_cxx(subject, source, ours);
  succeed(subject.cxx_compiler() + ours + strict + Words{"-fsyntax-only", source});

  Names declared;
  for (const gen::Declaration& declaration : subject.api.declarations)
    declared.insert(declaration.name);

  // Where the vendor's file needs another before it, ours includes that one.
  if (!is_c && run(subject.cxx_compiler() + theirs + Words{"-fsyntax-only", source}).status != 0)
    std::ranges::set_difference(shown, vendors, std::inserter(excused, excused.end()));

  Words found;
  std::ranges::set_symmetric_difference(vendors, shown, std::back_inserter(found));
  std::erase_if(found, [&](const std::string& name) {
    return excused.contains(name) || gen::lower(name).find("gpushim") != std::string::npos ||
           (!is_c && !declared.contains(name));
  });
  for (std::string& name : found)
    name.insert(0, shown.contains(name) ? "only ours: " : "only the vendor's: ");
  return found;
}

}  // namespace

TEST_CASE("each of the vendor's file names shows the vendor's names, and no others") {
  const std::string binding = GENERATE(from_range(chosen_bindings()));
  const Subject subject(binding);
  const Names excused = excused_names(subject);
  // A view takes seconds, so most runs try every third.
  for (std::size_t index = 0; index < subject.spec.views.size(); index += is_thorough() ? 1 : 3) {
    const gen::View& view = subject.spec.views[index];
    if (view.platform) continue;
    Scratch scratch;
    for (const gen::Header& header : subject.spec.headers) {
      for (const std::string& file : header.public_names()) {
        CAPTURE(binding, view.name, file);
        if (fs::exists(subject.vendor_folder / file))
          CHECK(differences(subject, file, subject.options_for(view, scratch), excused) == Words{});
      }
    }
  }
}

TEST_CASE("a program that includes CL/cl.h or turns prototypes off can name its own extensions") {
  const Subject subject("opencl3");
  Scratch scratch;
  for (const std::string start :
       {"#include <CL/cl.h>\n", "#define CL_NO_PROTOTYPES\n#include <CL/cl_ext.h>\n"}) {
    succeed(compiler("gcc", "c11") + strict + subject.our_options() +
            Words{"-fsyntax-only",
                  scratch.write("own.c", start + "void *clCreateProgramWithILKHR;\n")});
  }
}

TEST_CASE("NVIDIA's cupti.h compiles on top of our cuda.h") {
  const Subject subject("cuda13");
  Scratch scratch;
  const std::string source = scratch.write(
      "profiler.c", "#include <cupti.h>\n#ifndef GPUSHIM_LOADER_H\n#error not ours\n#endif\n");
  for (const char* standard : {"c11", "c++17"}) {
    succeed(compiler("gcc", standard) + subject.our_options() +
            Words{"-isystem", subject.vendor_folder, "-fsyntax-only", source});
  }
}

TEST_CASE(
    "cuBLAS's header compiles on our runtime headers, and an older toolkit's types may come "
    "first") {
  const Subject subject("cudart13");
  const fs::path toolkit = sdk("cuda-13.0") / "targets/x86_64-linux/include";
  const Words options =
      subject.our_options() +
      Words{"-isystem", sdk("cublas-13.1") / "targets/x86_64-linux/include", "-fsyntax-only"};
  Scratch scratch;
  const std::string blas =
      scratch.write("blas.c", "#include <cublas_v2.h>\n#include <cuda_runtime.h>\n");
  const std::string mixed =
      scratch.write("mixed.c", "#include \"" + (toolkit / "driver_types.h").string() +
                                   "\"\n#include <cuda_runtime.h>\n");
  for (const char* standard : {"c11", "c++17"}) {
    succeed(compiler("gcc", standard) + options + Words{blas});
    succeed(compiler("gcc", standard) + options + Words{"-isystem", toolkit, mixed});
  }
}

TEST_CASE("the whole header adds the older symbols, after the vendor's file name or before it") {
  const Subject subject("cuda13");
  const std::string includes = GENERATE("#include <cuda.h>\n#include <gpushim/cuda.h>\n",
                                        "#include <gpushim/cuda.h>\n#include <cuda.h>\n");
  Scratch scratch;
  succeed(compiler("gcc", "c11") + strict + subject.our_options() +
          Words{"-fsyntax-only", scratch.write("old.c", includes + R"(
            CUresult (*old_context)(CUcontext *, unsigned, CUdevice) = cuCtxCreate_v2;
            CUresult (*new_memory)(CUdeviceptr *, size_t) = cuMemAlloc;
            #undef cuMemAlloc
            CUresult (*old_memory)(CUdeviceptr_v1 *, unsigned) = cuMemAlloc;
          )")});
}

}  // namespace gpushim::test
