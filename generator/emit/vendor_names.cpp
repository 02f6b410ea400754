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

// Supplements that are a whole file of the vendor's go in a part, which other bindings can use.
constexpr const char* part_unless_deferring = R"(#if {condition}
#include <{name}>
#else
{text}#endif
)";

std::string file_text(const Binding& binding, const char* deferring, const std::string& name,
                      const std::string& text) {
  const std::string& condition = binding.spec.defer_to_vendor;
  return "/* " + binding.banner() + " */\n" +
         (condition.empty()
              ? text
              : fmt::format(fmt::runtime(deferring), "condition"_a = condition, "name"_a = name,
                            "binding"_a = binding.name(), "text"_a = text));
}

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
  std::map<std::string, std::string> written_by_hand;
  for (const Supplement& supplement : spec.supplements) {
    const std::string& name = supplement.vendor_name;
    if (!name.empty()) (texts.contains(name) ? texts : written_by_hand)[name] += supplement.text;
  }
  Files files;
  for (const auto& [name, text] : written_by_hand) {
    const std::string part = part_path(binding.name(), name);
    files["include/" + part] = file_text(binding, part_unless_deferring, name, text);
    texts[name] = "#include <" + part + ">\n";
  }
  for (const auto& [name, text] : texts)
    files["vendor/" + name] = file_text(binding, unless_deferring, name, text);
  return files;
}

}  // namespace gpushim::gen
