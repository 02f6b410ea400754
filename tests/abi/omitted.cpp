#include "abi/omitted.hpp"

#include "emit/parts.hpp"

namespace gpushim::test {

Names names_in_omitted_headers(const Subject& subject) {
  Names names;
  std::string includes;
  for (const gen::Omission& omission : subject.api.omissions) {
    if (omission.kind != gen::Omission::Kind::header) continue;
    if (omission.name == "cmath") includes += "#include <math.h>\n";
    const fs::path file = subject.vendor_folder / omission.name;
    const auto stand_in = subject.spec.stand_ins.find(omission.name);
    const std::string text = stand_in != subject.spec.stand_ins.end() ? stand_in->second
                             : fs::exists(file)                       ? read(file)
                                                                      : "";
    for (const std::string& line : lines_of(text)) {
      if (line.starts_with("#define ")) names.insert(words_of(line).at(1));
      if (gen::matches_any({"#include <std*.h>", "#include <assert.h>"}, line))
        includes += line + "\n";
    }
  }
  Scratch scratch;
  if (!includes.empty()) names.merge(inventory(scratch.write("system.c", includes), {}));
  return names;
}

Names names_in_used_headers(const Subject& subject) {
  std::string vendors;
  std::string ours;
  for (const auto& [file, binding] : subject.spec.uses) {
    vendors += "#include <" + file + ">\n";
    ours += "#include <" + gen::part_path(subject.api.version.fill(binding), file) + ">\n";
  }
  if (vendors.empty()) return {};
  Scratch scratch;
  Names names = inventory(scratch.write("vendors.c", vendors), subject.vendor_options());
  names.merge(inventory(scratch.write("ours.c", ours), subject.our_options()));
  return names;
}

}  // namespace gpushim::test
