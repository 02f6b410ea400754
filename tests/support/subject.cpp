#include "support/subject.hpp"

#include <catch2/catch_test_macros.hpp>
#include <random>

#include "emit/binding.hpp"
#include "emit/cxx_adaptation.hpp"
#include "model/json.hpp"
#include "spec_reader/targets.hpp"
#include "support/config.hpp"
#include "support/needs.hpp"
#include "support/target.hpp"
#include "support/toolchain.hpp"

namespace gpushim::test {
namespace {

fs::path folder_with(const fs::path& sdk_folder, const std::string& header) {
  for (const char* layout : {".", "include", "usr/include", "targets/x86_64-linux/include"}) {
    if (fs::exists(sdk_folder / layout / header)) return sdk_folder / layout;
  }
  for (const auto& entry : fs::recursive_directory_iterator(sdk_folder)) {
    if (entry.is_directory() && fs::exists(entry.path() / header)) return entry;
  }
  missing(sdk_folder.string() + " has no " + header);
}

}  // namespace

std::vector<Pin> pins() {
  std::vector<Pin> rows;
  for (const std::string& line : lines_of(read(config::source / "scripts/bindings.txt"))) {
    const Words words = words_of(line);
    if (!words.empty() && !words.front().starts_with('#'))
      rows.push_back({words.at(0), words.at(1), words.at(2), {words.begin() + 3, words.end()}});
  }
  return rows;
}

Words bindings() {
  Words names;
  for (const Pin& pin : pins()) {
    if (target().is_windows()) {
      const gen::Places dlls = gen::read_spec(spec_path(pin.api)).library.windows;
      if (dlls.names.empty() && dlls.names_by_version.empty()) continue;
      // MinGW cannot compile NVIDIA's header. docs/libraries.md says what differs with MSVC.
      if (pin.api == "cupti") continue;
    }
    const bool is_chosen =
        gen::contains(default_bindings, pin.binding) &&
        gen::contains(first_seven + Words{"cudart", "nvml", "cufft", "cufile"}, pin.api);
    if (is_chosen || target().is_native() || is_thorough()) names.push_back(pin.binding);
  }
  return names;
}

Words chosen_bindings() {
  const char* variable = std::getenv("GPUSHIM_TEST_BINDINGS");
  Words chosen = words_of(variable != nullptr ? variable : "");
  if (chosen.empty()) return bindings();
  const Words known = bindings();
  for (const std::string& binding : chosen) {
    if (!gen::contains(known, binding))
      FAIL("GPUSHIM_TEST_BINDINGS names " << binding
                                          << ", which is not one of: " << gen::join(known, " "));
  }
  return chosen;
}

Pin pin_of(const std::string& binding) {
  const std::vector<Pin> rows = pins();
  return rows.at(
      static_cast<std::size_t>(std::ranges::find(rows, binding, &Pin::binding) - rows.begin()));
}

std::string spec_path(const std::string& api) {
  return config::source / "generator/specs" / (api + ".toml");
}

Subject::Subject(const std::string& binding)
    : Subject(spec_path(pin_of(binding).api), config::source / "generated" / binding,
              exact_sdk(pin_of(binding).sdk)) {}

Subject Subject::with_any_minor(const std::string& binding) {
  const Pin pin = pin_of(binding);
  return {spec_path(pin.api), config::source / "generated" / binding, sdk(pin.sdk)};
}

Subject::Subject(const fs::path& spec_file, fs::path generated, const fs::path& sdk_folder)
    : spec(gen::read_spec(spec_file)),
      api(gen::adapted_for_cxx(gen::from_json(read(generated / "api.json"), generated))),
      folder(std::move(generated)),
      vendor_folder(folder_with(sdk_folder, spec.headers.front().includes.front())) {
  spec = gen::with_targets(spec, api.declarations);
}

Words Subject::vendor_options() const {
  // The folder may hold this machine's C library too, which must not come first.
  const bool comes_last = fs::exists(vendor_folder / "stdio.h") &&
                          (!target().is_native() || fs::equivalent(vendor_folder, "/usr/include"));
  Words options = Words{comes_last ? "-idirafter" : "-isystem", vendor_folder} + spec.arguments;
  for (const auto& [file, binding] : spec.uses) {
    if (fs::exists(vendor_folder / file)) continue;
    const std::string other = "-isystem" + folder_with(sdk(pin_of(binding).sdk), file).string();
    if (!gen::contains(options, other)) options.push_back(other);
  }
  if (target().is_windows()) {
    // There our headers always use the stand-ins, and MinGW has no EGL.
    static Scratch stand_ins;
    for (const auto& [name, text] : spec.stand_ins) {
      if (!text.empty()) stand_ins.write(name, text + "\n");
    }
    options.push_back("-I" + stand_ins.path().string());
  }
  for (const std::string& macro : spec.define) options.push_back("-D" + macro);
  return options;
}

Words Subject::our_options() const {
  return Words{"-I", folder / "vendor",
               "-I", folder / "include",
               "-I", config::source / "runtime/include"} +
         (spec.uses.empty() ? Words{} : our_headers()) + spec.arguments;
}

std::string Subject::soname() const {
  const std::string& name =
      spec.library.name.empty() ? spec.library.elf.names.at(0) : spec.library.name;
  return gen::Binding(api, spec).with_version(name);
}

std::string Subject::includes() const {
  std::string text;
  // On Arm, NVIDIA's GL header leaves it to the program to include this.
  if (target().name == "aarch64" && spec.stand_ins.contains("GL/gl.h"))
    text = "#include <GL/gl.h>\n";
  std::vector<gen::Header> scanned;
  for (const gen::Header& header : spec.headers) {
    const auto is_scanned = [&](const gen::Declaration& found) {
      return spec.header_of(found.file) == &header;
    };
    if (!header.optional || std::ranges::any_of(api.declarations, is_scanned))
      scanned.push_back(header);
  }
  return text + "#ifdef __cplusplus\n" + gen::include_lines(scanned, true) + "#else\n" +
         gen::include_lines(scanned, false) + "#endif\n";
}

Words Subject::cxx_compiler() const {
  return compiler("gcc", spec.headers.front().cxx_includes.empty() ? "gnu++17" : "gnu++20");
}

std::vector<gen::View> Subject::views() const {
  std::vector<gen::View> all = spec.views;
  std::vector<gen::View> choices = spec.views;
  std::erase_if(choices,
                [](const gen::View& view) { return view.platform || view.define.empty(); });
  std::mt19937 random(1);  // The same mixtures every time.
  for (std::size_t count = 0; count < choices.size() / 3; ++count) {
    gen::View& mixture = all.emplace_back();
    std::map<std::string, std::string> definitions;
    for (int part = 0; part < 3; ++part) {
      const gen::Strings& define = choices.at(random() % choices.size()).define;
      const std::string& definition = define.at(random() % define.size());
      definitions[definition.substr(0, definition.find('='))] = definition;
    }
    for (const auto& entry : definitions) mixture.define.push_back(entry.second);
    mixture.name = gen::join(mixture.define, " ");
  }
  return all;
}

Words Subject::options_for(const gen::View& view, Scratch& scratch) const {
  Words options;
  for (const std::string& macro : view.define) options.push_back("-D" + macro);
  for (const std::string& macro : view.undefine) options.push_back("-U" + macro);
  if (!view.platform || options.empty()) return options;
  for (const auto& [name, text] : spec.stand_ins) scratch.write("stand-ins/" + name, text + "\n");
  return options +
         Words{"-I", scratch / "stand-ins", "-D__stdcall=__attribute__((sysv_abi))", "-D__cdecl="};
}

Result generator(const Words& arguments) {
  return run(Words{config::programs / "gpushim-gen"} + arguments);
}

}  // namespace gpushim::test
