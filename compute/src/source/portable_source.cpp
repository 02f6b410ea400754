#include "portable_source.hpp"

#include <algorithm>

#include "../failure.hpp"
#include "library.hpp"
#include "rewrite.hpp"

namespace gpushim::compute::detail {
namespace {

std::string string_literal(const std::string& name) {
  std::string text = "\"";
  for (const char character : name) {
    if (character == '"' || character == '\\') text += '\\';
    text += static_cast<unsigned char>(character) < ' ' ? '?' : character;
  }
  return text + '"';
}

}  // namespace

PortableSource::PortableSource(Backend backend, std::string_view text, Program::Options options,
                               std::vector<fs::path> toolkit_folders)
    : backend_(backend),
      // A compiler skips the mark only at the very start, where the prelude goes.
      text_(without_byte_order_mark(text)),
      options_(std::move(options)),
      toolkit_folders_(std::move(toolkit_folders)) {
  IncludeFinder finder(options_.flags, toolkit_folders_);
  const auto add = [&](const std::string& in_memory) {
    survey_.add(in_memory, true);
    for (const IncludedFile& included : finder.files_of(in_memory)) {
      if (!included.text) continue;
      // A toolkit's folder may be the system's, and so hold the user's headers too.
      if (included.is_from_toolkit && included.text->find("GC_") == std::string::npos) continue;
      survey_.add(*included.text, false);
      headers_on_disk_.push_back(included);
    }
  };
  add(text_);
  for (const auto& [name, header] : options_.headers) add(header);
  for (const std::string& flag : options_.flags) survey_.add_flag(flag);
  for (const auto& [name, constant] : options_.constants) survey_.add_definition(name);
  if (!finder.has_all_text()) survey_.add_unknown_text();

  // -w would also silence the pragma that refuses a wrong sizeof.
  std::vector<std::string>& flags = options_.flags;
  if (backend == Backend::opencl && !options_.constants.empty()) {
    flags.erase(std::remove(flags.begin(), flags.end(), "-w"), flags.end());
  }
  // These come last, so that the user's own folders win.
  if (!survey_.may_use("include") && !survey_.may_use("__has_include")) return;
  for (const fs::path& folder : toolkit_folders_) flags.push_back("-I" + utf8_of(folder));
}

bool PortableSource::has_prelude() const {
  return survey_.is_portable() || !options_.constants.empty();
}

Source PortableSource::for_compiler(const Variant& variant) const {
  Source source;
  source.has_prelude = has_prelude();
  source.toolkit_folders = toolkit_folders_;
  source.options = options_;
  bool has_vector_literals = false;
  const auto edit = [&](std::string& text) {
    if (!survey_.is_portable()) return;
    text = rewrite(text, {backend_, survey_, options_, !variant.offset_macros.empty(),
                          variant.has_standard_names});
    has_vector_literals |= text.find("gc_vector<") != std::string::npos;
  };
  std::string text = text_;
  edit(text);
  for (auto& [name, header] : source.options.headers) edit(header);
  source.options.headers.insert(variant.more_headers.begin(), variant.more_headers.end());

  std::string prelude;
  if (source.has_prelude) {
    prelude = join({"#line 1 \"gpushim prelude\"\n",
                    core_prelude(backend_, survey_, options_, variant.ids),
                    library_for(backend_, survey_, variant.has_standard_names, has_vector_literals),
                    variant.offset_macros});
  }
  prelude += join({"#line 1 ", string_literal(options_.name), "\n"});
  source.text = join({prelude, text, "\n", variant.probe});
  source.prelude_lines = static_cast<std::size_t>(std::count(prelude.begin(), prelude.end(), '\n'));
  return source;
}

std::map<std::string, std::string> PortableSource::replacements_for_headers() const {
  const auto changed = std::find_if(
      headers_on_disk_.begin(), headers_on_disk_.end(),
      [](const IncludedFile& header) { return read_file(header.found_as) != header.text; });
  std::map<std::string, std::string> texts;
  if (changed == headers_on_disk_.end()) return texts;
  for (const IncludedFile& header : headers_on_disk_) {
    const std::string text = header.text.value_or("");
    // OpenCL's compilers may prefer a file on disk to a text in memory.
    const bool is_shadowed =
        backend_ == Backend::opencl && read_file(header.found_as).value_or(text) != text;
    const bool is_plain =
        path_from_utf8(header.name).is_relative() && header.name.find("..") == std::string::npos;
    if (is_plain && !is_shadowed && texts.emplace(header.name, text).second) continue;
    throw std::runtime_error(
        join({"this launch needs a second build of \"", options_.name, "\", but its header ",
              utf8_of(changed->file), " has changed or gone; create the program again"}));
  }
  return texts;
}

}  // namespace gpushim::compute::detail
