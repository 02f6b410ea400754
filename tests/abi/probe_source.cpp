#include <fmt/core.h>

#include "abi/probe.hpp"
#include "emit/binding.hpp"
#include "emit/c_syntax.hpp"
#include "support/config.hpp"

namespace gpushim::test {
namespace {

using gen::Declaration;
using gen::Type;

constexpr const char* whole_program = R"({includes}
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include "{compiler_h}"
#if !defined(__cplusplus) && !defined(bool)
#define bool _Bool
#endif

#define QUOTE(...) #__VA_ARGS__
#define EXPANDED(...) QUOTE(__VA_ARGS__)
#ifdef __cplusplus
#define SAME(a, ...) __is_same(a, __VA_ARGS__)
#define ADDRESS(name, ...) static_cast<__VA_ARGS__>(&name)
#else
#define SAME(a, ...) __builtin_types_compatible_p(a, __VA_ARGS__)
#define ADDRESS(name, ...) (&name)
#endif

static const struct {{ const char *label; long long number; const char *text; }} facts[] = {{
{facts}{{"end", 0, ""}}}};

/* Never used, so the linker drops it. It leaves each function's symbol in the object file. */
void (*functions[])(void) = {{
{functions}0}};

static void show(const char *label, const void *value, size_t size) {{
  printf("%s", label);
  for (size_t index = 0; index < size; ++index) printf(" %02x", ((const unsigned char *)value)[index]);
  printf("\n");
}}

{definitions}
int main(void) {{
  for (size_t index = 0; index < sizeof facts / sizeof *facts; ++index) {{
    printf("%s %lld %s\n", facts[index].label, facts[index].number, facts[index].text);
  }}
{statements}  return 0;
}}
)";

bool defines_a_tag(const Type& outer) {
  bool found = false;
  gen::walk(outer, [&](const Type& type) { found = found || type.layout; });
  return found;
}

class ProbeWriter {
 public:
  explicit ProbeWriter(const Subject& subject)
      : subject_(subject), binding_(subject.api, subject.spec) {}

  std::string text() {
    for (const Declaration& declaration : subject_.api.declarations) add(declaration);
    when_ = "defined(__cplusplus)";
    for (const gen::Omission& omission : subject_.api.omissions) {
      if (omission.kind == gen::Omission::Kind::type_alias && !omission.supplement.empty())
        add_size(omission.name);
    }
    return fmt::format(
        whole_program, fmt::arg("includes", subject_.includes()),
        fmt::arg("compiler_h",
                 (config::source / "runtime/include/gpushim/detail/compiler.h").string()),
        fmt::arg("facts", facts_.text()), fmt::arg("functions", functions_.text()),
        fmt::arg("definitions", definitions_.text()), fmt::arg("statements", statements_.text()));
  }

 private:
  void number(const std::string& label, const std::string& expression) {
    facts_.add(fmt::format("{{\"{}\", (long long)({}), \"\"}},\n", label, expression), when_);
  }

  void expansion(const std::string& use) {
    facts_.add(fmt::format("{{\"expansion {0}\", 0, EXPANDED({0})}},\n", use), when_);
  }

  void same_type(const std::string& label, const std::string& actual, const Type& modelled) {
    number("type " + label, fmt::format("SAME({}, {})", actual, gen::declare(modelled, "")));
  }

  void add_size(const std::string& type) {
    number("size " + type, "sizeof(" + type + ")");
    number("alignment " + type, "__alignof__(" + type + ")");
  }

  void add(const Declaration& declaration) {
    if (declaration.retired) return;
    when_ = declaration.vendor_when.empty() ? declaration.when : declaration.vendor_when;
    if (gen::contains(subject_.spec.owner_of(declaration.file).cxx_includes, declaration.file)) {
      when_ = "defined(__cplusplus)" + (when_.empty() ? "" : " && (" + when_ + ")");
    }
    if (declaration.kind == Declaration::Kind::macro) add_macro(declaration);
    if (declaration.kind == Declaration::Kind::constant) add_constant(declaration);
    if (declaration.is_type()) add_type(declaration);
    if (declaration.is_callable()) add_function(declaration);
  }

  void add_macro(const Declaration& macro) {
    std::string use = macro.name;
    if (macro.macro_parameters) {
      use += "(" + gen::replace_all(gen::join(*macro.macro_parameters, ", "), "...", "rest") + ")";
    }
    expansion(use);
    if (macro.value) number("value " + macro.name, macro.name);
  }

  void add_constant(const Declaration& constant) {
    same_type(constant.name, "__typeof__(&" + constant.name + ")", gen::pointer_to(constant.type));
    statements_.add(fmt::format("  show(\"constant {0}\", &{0}, sizeof {0});\n", constant.name),
                    when_);
  }

  void add_type(const Declaration& declaration) {
    const Type& type = declaration.type;
    gen::walk(type, [&](const Type& inner) {
      for (const gen::Enumerator& entry : inner.enumerators)
        number("value " + entry.name, entry.name);
    });
    std::string name = declaration.name;
    if (declaration.kind == Declaration::Kind::tag) {
      if (type.name.empty() || !type.layout) return;
      name = (type.kind == Type::Kind::enum_    ? "enum "
              : type.kind == Type::Kind::union_ ? "union "
                                                : "struct ") +
             name;
    } else if (!defines_a_tag(type)) {
      same_type(name, name, type);
    }
    const Type& resolved = binding_.resolve(type);
    if (resolved.is_tag() ? resolved.layout.has_value()
                          : resolved.kind != Type::Kind::function && resolved.name != "void") {
      add_size(name);
    }
    add_fields(name, "", type);
  }

  void add_fields(const std::string& record, const std::string& prefix, const Type& type) {
    for (const gen::Field& field : type.fields) {
      if (field.name.empty()) {
        add_fields(record, prefix, field.type);
        continue;
      }
      std::string path = prefix + field.name;
      const std::string label = fmt::format("{}.{}", record, path);
      if (field.bit_width) {
        statements_.add(
            fmt::format("  {{ {} value; memset(&value, 0, sizeof value); value.{} = -1; "
                        "show(\"bits {}\", &value, sizeof value); }}\n",
                        record, path, label),
            when_);
        continue;
      }
      const std::string member = fmt::format("((({} *)0)->{})", record, path);
      number("offset " + label, fmt::format("offsetof({}, {})", record, path));
      if (defines_a_tag(field.type)) {
        const bool is_flexible = field.type.kind == Type::Kind::array && !field.type.length;
        number("size " + label, "sizeof" + member + (is_flexible ? "[0]" : ""));
      } else {
        same_type(label, "__typeof__" + member, field.type);
      }
      const Type* element = &field.type;
      for (; element->kind == Type::Kind::array; element = &element->target()) path += "[0]";
      add_fields(record, path + ".", *element);
    }
  }

  // Where the name is an alias macro, it means another function, which is probed under its own
  // name.
  void add_function(const Declaration& function) {
    expansion(function.name);
    const std::string outer = when_.empty() ? "" : "(" + when_ + ") && ";
    when_ = outer + "!defined(" + function.name + ")";
    if (names_itself(function.name)) when_ = outer + "1";
    const Type pointer = gen::pointer_to(function.type);
    const std::string address =
        fmt::format("ADDRESS({}, {})", function.name, gen::declare(pointer, ""));
    // gcc counts noreturn, which our headers leave out, as part of the type.
    if (!function.never_returns) same_type(function.name, "__typeof__(" + address + ")", pointer);
    functions_.add("(void (*)(void))" + address + ",\n", when_);
    add_default_arguments(function);
  }

  // Whether the header has `#define f f`, as it does in the views where f is not an alias.
  [[nodiscard]] bool names_itself(const std::string& name) const {
    return std::ranges::any_of(subject_.api.declarations, [&](const Declaration& macro) {
      return macro.name == name && macro.text == name;
    });
  }

  // Defines the function to show what it gets, and calls it with only the required arguments.
  void add_default_arguments(const Declaration& function) {
    const Type type = gen::with_parameter_names(function.type);
    std::string shows;
    gen::Strings required;
    for (const gen::Parameter& parameter : type.parameters) {
      if (parameter.default_value.empty()) {
        required.push_back("__typeof__(" + gen::declare(parameter.type, "") + ")()");
      } else {
        shows += fmt::format("show(\"default {0} {1}\", &{1}, sizeof {1}); ", function.name,
                             parameter.name);
      }
    }
    if (shows.empty()) return;
    std::string when = when_ + " && defined(__cplusplus)";
    // A vendor's internal view declares the older symbols again, without their defaults.
    for (const gen::View& view : subject_.spec.views) {
      if (view.declare_everywhere) when += " && !defined(" + view.define.at(0) + ")";
    }
    definitions_.add(fmt::format("{} {{ {}return {}; }}\n", gen::declare(type, function.name),
                                 shows, type.target().name == "void" ? "" : "{}"),
                     when);
    statements_.add(fmt::format("  (void){}({});\n", function.name, gen::join(required, ", ")),
                    when);
  }

  const Subject& subject_;
  gen::Binding binding_;
  std::string when_;
  gen::Lines facts_;
  gen::Lines functions_;
  gen::Lines definitions_;
  gen::Lines statements_;
};

}  // namespace

std::string probe_source(const Subject& subject) { return ProbeWriter(subject).text(); }

}  // namespace gpushim::test
