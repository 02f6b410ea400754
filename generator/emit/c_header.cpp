// The C headers, which stand in for the vendor's: each whole header, and its parts.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/parts.hpp"
#include "emit/section.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* guarded_file = R"(/* {banner} */
#ifndef {guard}
#define {guard}

{text}
#endif
)";

constexpr const char* checks_text = R"(#if defined(GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API})
#error "gpushim: this file already has another major of {title}. Use each major from a source file of its own."
{conflicts}#else
#define {declared}
#endif
#define GPUSHIM_DETAIL_HAS_A_MAJOR_OF_{API}
{shim_check})";

constexpr const char* shim_check = R"(
#if defined(GPUSHIM_{API}_SHIM) && GPUSHIM_{API}_SHIM != {major}
#define {mark} GPUSHIM_DETAIL_ERROR_IF_CALLED("gpushim: the program links the shim of another major, whose ABI differs here. Call the C++ wrapper, or link gpushim::{binding}.")
#else
#define {mark}
#endif
)";

std::string header_file(const Binding& binding, const std::string& path, const std::string& text) {
  return fmt::format(guarded_file, "banner"_a = binding.banner(), "guard"_a = as_macro_name(path),
                     "text"_a = text);
}

// After a failed check, nothing is declared, so that its #error is the only error.
std::string if_checks_pass(const Binding& binding, const std::string& text) {
  return fmt::format("\n#ifdef {}\n\n{}\n#endif", binding.declared_macro(), text);
}

std::string checks(const Binding& binding) {
  std::string conflicts;
  for (const Conflict& conflict : binding.spec.conflicts) {
    conflicts +=
        fmt::format("#elif {}\n#error \"gpushim: {}\"\n", binding.with_version(conflict.when),
                    escape(binding.with_version(conflict.message)));
  }
  const std::string check = fmt::format(
      shim_check, "API"_a = upper(binding.api.name), "major"_a = binding.api.version.major,
      "mark"_a = differs_mark(binding), "binding"_a = binding.name());
  return fmt::format(checks_text, "API"_a = upper(binding.api.name),
                     "title"_a = escape(binding.spec.title), "conflicts"_a = conflicts,
                     "declared"_a = binding.declared_macro(),
                     "shim_check"_a = binding.differing().empty() ? "" : check);
}

std::string checks_path(const Binding& binding) {
  return part_path(binding.name(), "gpushim_checks.h");
}

std::string extensions(const Binding& binding, const Header& header) {
  return binding.spec.extensions && header.suffix.empty() ? emit_extension_struct(binding) : "";
}

std::string undivided_text(const Binding& binding, const Header& header) {
  Section section{whole_path(binding, header), binding.declarations_of(header), {}, {}};
  for (const Declaration& declaration : binding.api.declarations) {
    for (const std::string& file :
         {declaration.file,
          declaration.kind == Declaration::Kind::include ? declaration.name : ""}) {
      section.files_in_view.insert(file);
      if (binding.spec.header_of(file) == &header) section.files.insert(file);
    }
  }
  return emit_section(binding, section,
                      emit_hidden(binding, section.declarations) + extensions(binding, header));
}

// The parts, and then what the vendor's files hide or have dropped.
std::string divided_text(const Binding& binding, const Parts& parts, const Header& header) {
  const std::string path = whole_path(binding, header);
  Strings includes;
  const auto include = [&](const std::string& other) {
    if (!contains(includes, include_between(path, other)))
      includes.push_back(include_between(path, other));
  };
  for (const Declaration* line : binding.declarations_of(header)) {
    const Header* other =
        line->kind == Declaration::Kind::include ? binding.spec.header_of(line->name) : nullptr;
    if (other != nullptr && other != &header && !other->suffix.empty())
      include(whole_path(binding, *other));
  }
  for (const std::string& file : header.public_names()) {
    if (parts.by_file().contains(file)) include(part_path(binding.name(), file));
  }
  const std::string more = emit_hidden(binding, binding.declarations_of(header)) +
                           emit_retired(binding, parts.left_over(header)) +
                           extensions(binding, header);
  return join(includes, "") + (more.empty() ? "" : "\n" + with_c_linkage(binding, more));
}

std::string whole_header(const Binding& binding, const Parts& parts, const Header& header) {
  const std::string path = whole_path(binding, header);
  std::string opening = fmt::format("#include \"{}.h\"\n", binding.name());
  if (header.suffix.empty() || !header.exclusive_guard.empty()) {
    opening =
        fmt::format("{}\n#include \"{}_loader.h\"\n",
                    parts.exist() ? include_between(path, checks_path(binding)) : checks(binding),
                    binding.name());
  }
  const std::string text =
      parts.exist() ? divided_text(binding, parts, header) : undivided_text(binding, header);
  return header_file(binding, path, opening + if_checks_pass(binding, text));
}

void add_parts(const Binding& binding, const Parts& parts, Files& files) {
  std::string common = "#include <gpushim/detail/compiler.h>\n";
  for (const std::string& name : binding.spec.forced_includes())
    common += "#include <" + name + ">\n";
  files["include/" + checks_path(binding)] =
      header_file(binding, checks_path(binding), common + "\n" + checks(binding));
  for (const auto& [file, declarations] : parts.by_file()) {
    const Section section{
        part_path(binding.name(), file), declarations, {file}, parts.reached_from(file)};
    std::string text = emit_section(binding, section);
    if (const auto& macros = binding.spec.switched_off_by; macros.contains(file)) {
      Section includes{section.path, declarations, {}, section.files_in_view};
      std::erase_if(includes.declarations, [](const Declaration* declaration) {
        return declaration->kind != Declaration::Kind::include;
      });
      text = fmt::format("#ifdef {}\n{}#else\n{}#endif\n", macros.at(file),
                         emit_section(binding, includes), text);
    }
    files["include/" + section.path] = header_file(
        binding, section.path,
        include_between(section.path, checks_path(binding)) + if_checks_pass(binding, text));
  }
}

}  // namespace

Files emit_c_headers(const Binding& binding) {
  const Parts parts(binding);
  Files files;
  if (parts.exist()) add_parts(binding, parts, files);
  for (const Header& header : binding.spec.headers) {
    files["include/" + whole_path(binding, header)] = whole_header(binding, parts, header);
    // Another binding may use a file that has no part. It then gets the whole header.
    for (const std::string& name : header.public_names()) {
      const std::string part = part_path(binding.name(), name);
      files.emplace("include/" + part, "/* " + binding.banner() + " */\n" +
                                           include_between(part, whole_path(binding, header)));
    }
  }
  files.merge(emit_vendor_names(binding, parts));
  return files;
}

}  // namespace gpushim::gen
