#include "portable_source.hpp"

#include <algorithm>

#include "../cache.hpp"
#include "../failure.hpp"
#include "includes.hpp"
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
      header_digests_[included.file] = digest(*included.text);
    }
  };
  add(text_);
  for (const auto& [name, header] : options_.headers) add(header);
  for (const std::string& flag : options_.flags) survey_.add_flag(flag);
  for (const auto& [name, constant] : options_.constants) survey_.add_definition(name);
  if (!finder.has_all_text()) survey_.add_unknown_text();

  // These come last, so that the user's own folders win.
  if (!survey_.may_use("include") && !survey_.may_use("__has_include")) return;
  for (const fs::path& folder : toolkit_folders_) options_.flags.push_back("-I" + utf8_of(folder));
}

bool PortableSource::has_prelude() const {
  return survey_.is_portable() || !options_.constants.empty();
}

std::string PortableSource::rewritten(std::string_view text, const Variant& variant) const {
  if (!survey_.is_portable()) return std::string(text);
  return rewrite(text, {backend_, survey_, options_, !variant.offset_macros.empty(),
                        variant.has_standard_names});
}

Source PortableSource::for_compiler(const Variant& variant) const {
  std::string prelude;
  if (has_prelude()) {
    prelude = join(
        {"#line 1 \"gpushim prelude\"\n", core_prelude(backend_, survey_, options_, variant.ids),
         library_for(backend_, survey_, variant.has_standard_names), variant.offset_macros});
  }
  prelude += join({"#line 1 ", string_literal(options_.name), "\n"});

  Source source;
  source.text = join({prelude, rewritten(text_, variant), "\n", variant.probe});
  source.prelude_lines = static_cast<std::size_t>(std::count(prelude.begin(), prelude.end(), '\n'));
  source.has_prelude = has_prelude();
  source.options = options_;
  for (auto& [name, header] : source.options.headers) header = rewritten(header, variant);
  source.toolkit_folders = toolkit_folders_;
  return source;
}

void PortableSource::expect_same_headers() const {
  for (const auto& [file, earlier] : header_digests_) {
    if (digest(read_file(file).value_or("")) == earlier) continue;
    throw std::runtime_error(
        join({"this launch needs a second build of \"", options_.name, "\", but its header ",
              utf8_of(file), " has changed or gone; create the program again"}));
  }
}

}  // namespace gpushim::compute::detail
