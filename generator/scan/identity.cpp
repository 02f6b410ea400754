#include "scan/identity.hpp"

#include <fmt/core.h>

namespace gpushim::gen {

// The same text in two files stays two declarations, because a program may have included only one
// of the vendor's files, and so defined only that file's guard.
std::string identity_of(const Declaration& declaration) {
  return fmt::format(
      "{} {} {} {} {} {} {}{}", static_cast<int>(declaration.kind), declaration.name,
      declaration.label, declaration.file, declaration.alignment, declaration.text,
      declaration.macro_parameters ? "(" + join(*declaration.macro_parameters, ",") : "",
      identity_of(declaration.type));
}

std::string identity_of(Type type) {
  std::string identity;
  walk(type, [&](Type& part) {
    part.constructors.clear();
    const Layout layout = part.layout.value_or(Layout{});
    identity += fmt::format("|{} {} {} {} {} {} {} {} {}", static_cast<int>(part.kind), part.name,
                            part.is_const, part.is_volatile, part.length.value_or(-1),
                            part.parameters.size(), part.variadic, layout.size, layout.alignment);
    for (const Field& field : part.fields) {
      identity += fmt::format(" {} {} {} {}", field.name, field.bit_offset,
                              field.bit_width.value_or(-1), field.alignment);
    }
    for (const Enumerator& enumerator : part.enumerators)
      identity += fmt::format(" {} {}", enumerator.name, enumerator.value);
  });
  return identity;
}

void take_cxx_details(Type& known, const Type& sighting) {
  const auto take = [](auto& member, const auto& other) {
    if (member.default_value.empty()) member.default_value = other.default_value;
    take_cxx_details(member.type, other.type);
  };
  for (std::size_t index = 0; index < known.parameters.size(); ++index)
    take(known.parameters[index], sighting.parameters.at(index));
  for (std::size_t index = 0; index < known.fields.size(); ++index)
    take(known.fields[index], sighting.fields.at(index));
  if (!known.inner.empty()) take_cxx_details(known.inner.front(), sighting.target());
  if (known.constructors.empty()) known.constructors = sighting.constructors;
  known.lacks_constructors = known.lacks_constructors || sighting.lacks_constructors;
}

}  // namespace gpushim::gen
