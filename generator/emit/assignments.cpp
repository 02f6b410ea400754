#include "emit/assignments.hpp"

#include <fmt/format.h>

namespace gpushim::gen {

Assignments::Assignments(const Binding& binding, std::string object)
    : binding_(binding), object_(std::move(object)) {}

void Assignments::add(const std::string& member, const std::string& expression) {
  text_ += fmt::format("  {}.{} = {};\n", object_, member, expression);
}

void Assignments::add_string(const std::string& member, const std::string& value) {
  if (!value.empty()) add(member, '"' + escape(value) + '"');
}

void Assignments::add_list(const std::string& member, const Strings& entries) {
  Strings lines;
  for (const std::string& entry : entries) lines.push_back(packed(entry));
  add_lines(member, lines);
}

void Assignments::add_pairs(const std::string& member, const StringPairs& pairs) {
  Strings lines;
  for (const auto& [first, second] : pairs) lines.push_back(packed(first) + " " + packed(second));
  add_lines(member, lines);
}

std::string Assignments::packed(const std::string& entry) const {
  return fmt::format(R"("{}\0")", escape(binding_.with_version(entry)));
}

void Assignments::add_lines(const std::string& member, const Strings& lines) {
  if (lines.size() == 1) add(member, lines.front());
  if (lines.size() > 1)
    text_ += fmt::format("  {}.{} =\n      {};\n", object_, member, join(lines, "\n      "));
}

}  // namespace gpushim::gen
