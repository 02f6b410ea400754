// The vendor/ folder: what a program gets under each of the vendor's file names.
#include <fmt/format.h>

#include "emit/emit.hpp"
#include "emit/parts.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

// The loader's header then checks that the vendor's is of the binding's major.
constexpr const char* unless_deferring = R"(#if {condition}
#include_next <{name}>
#include <gpushim/{binding}_loader.h>
#else
{text}#endif
)";

std::string declarations_under(const Binding& binding, const Parts& parts, const Header& header,
                               const std::string& name) {
  if (!parts.by_file().contains(name)) return "#include <" + whole_path(binding, header) + ">\n";
  std::string text;
  for (const std::string& file : parts.needed_before(name))
    text += "#include <" + part_path(binding.name(), file) + ">\n";
  return fmt::format("{}#include <{}>\n#include <gpushim/{}_loader.h>\n", text,
                     part_path(binding.name(), name), binding.name());
}

}  // namespace

Files emit_vendor_names(const Binding& binding, const Parts& parts) {
  const Spec& spec = binding.spec;
  std::map<std::string, std::string> texts;
  for (const Header& header : spec.headers) {
    for (const std::string& name : header.public_names())
      texts.emplace(name, declarations_under(binding, parts, header, name));
  }
  for (const Supplement& supplement : spec.supplements) {
    if (!supplement.vendor_name.empty()) texts[supplement.vendor_name] += supplement.text;
  }
  Files files;
  for (const auto& [name, text] : texts) {
    files["vendor/" + name] =
        "/* " + binding.banner() + " */\n" +
        (spec.defer_to_vendor.empty()
             ? text
             : fmt::format(unless_deferring, "condition"_a = spec.defer_to_vendor, "name"_a = name,
                           "binding"_a = binding.name(), "text"_a = text));
  }
  return files;
}

}  // namespace gpushim::gen
