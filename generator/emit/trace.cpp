// trace.cpp: for each function, how the tracer shows its parameters and its result.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/trace_hints.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* trace_file = R"(// {banner}
#ifdef GPUSHIM_TRACING
#include <gpushim/detail/tracers.hpp>

{preamble}
// The linker takes this file from an archive when it is told to look for this symbol.
extern "C" GPUSHIM_DETAIL_FOR_SHIM const char gpushim_{binding}_tracing = 1;

namespace gpushim::detail {{
extern "C" {{
{tables}}}
}}  // namespace gpushim::detail

namespace gpushim_detail {{

static const gpushim::detail::EnumNames *gpushim_{binding}_names_at([[maybe_unused]] unsigned gpushim_index) {{
{cases}  return nullptr;
}}

{declarations}{variadic_tracers}static void gpushim_{binding}_hook_all([[maybe_unused]] const gpushim::detail::trace::Binding &gpushim_binding) {{
{enumerations}
{hooks}}}

static const gpushim::detail::trace::Binding gpushim_{binding}_traced = {{gpushim_{binding}_names_at, {success}, gpushim_{binding}_hook_all, gpushim_lib_{binding}, nullptr, "{suffixes}"}};
static const gpushim::detail::trace::Enrolment gpushim_{binding}_enrolment GPUSHIM_DETAIL_EARLY{{gpushim_{binding}_traced}};

}}  // namespace gpushim_detail
#endif
)";

// The tracer counts parameters in a byte.
constexpr std::size_t most_parameters = 250;

class TraceWriter {
 public:
  explicit TraceWriter(const Binding& binding) : binding_(binding), tables_(name_tables(binding)) {}

  std::string text() {
    for (const Symbol& symbol : binding_.symbols()) {
      if (symbol.has_slot() && symbol.function->type.parameters.size() <= most_parameters)
        add(symbol);
    }
    std::string tables;
    std::string cases;
    std::string enumerations;
    for (std::size_t index = 0; index < used_enumerations_.size(); ++index) {
      const std::string& name = used_enumerations_[index];
      const std::string& table = tables_.at(name);
      tables += fmt::format("GPUSHIM_DETAIL_PUBLIC extern const EnumNames {};\n", table);
      cases +=
          fmt::format("  if (gpushim_index == {}) return &gpushim::detail::{};\n", index, table);
      enumerations += fmt::format("  GPUSHIM_DETAIL_SHOW_BY_NAME({}, {});\n", name, index);
    }
    Strings suffixes;
    for (const std::string& suffix : binding_.spec.trace.variant_suffixes)
      suffixes.push_back(escape(suffix) + "\\0");
    const std::string& success = binding_.spec.failure.success;
    return fmt::format(trace_file, "banner"_a = binding_.banner(), "binding"_a = binding_.name(),
                       "preamble"_a = binding_.source_preamble(), "tables"_a = tables,
                       "cases"_a = cases, "declarations"_a = emit_conditional_slots(binding_),
                       "variadic_tracers"_a = variadic_tracers_.text(),
                       "enumerations"_a = enumerations, "hooks"_a = hooks_.text(),
                       "success"_a = success.empty() ? "0" : success,
                       "suffixes"_a = join(suffixes, "\" \""));
  }

 private:
  void add(const Symbol& symbol) {
    const Type& type = symbol.function->type;
    const std::string names = binding_.name() + ", " + symbol.name;
    if (type.variadic) {
      variadic_tracers_.add(fmt::format("GPUSHIM_DETAIL_VARIADIC_TRACER({})\n", names),
                            symbol.when);
      hooks_.add(fmt::format("  GPUSHIM_DETAIL_TRACE_VARIADIC({})\n", names), symbol.when);
      return;
    }
    Strings parameters;
    Strings shown{show_result(type.target())};
    for (std::size_t index = 0; index < type.parameters.size(); ++index) {
      const std::string& name = type.parameters[index].name;
      parameters.push_back(name.empty() ? fmt::format("argument{}", index + 1) : name);
      shown.push_back(show_parameter(type, index));
    }
    while (shown.size() > 1 && shown.back() == "gpushim_plain") shown.pop_back();
    hooks_.add(
        fmt::format("  GPUSHIM_DETAIL_TRACE({}, \"{}\", {}, {})\n", names, join(parameters, "\\0"),
                    verdict_on(binding_, *symbol.function), join(shown, ", ")),
        symbol.when);
  }

  // This and the next return an expression for the runtime's Shown.
  std::string show_result(const Type& result) {
    if (binding_.starts_with_status(result)) {
      const auto code = show_by_name(binding_.resolve(result).fields.front().type, true);
      return code.value_or("gpushim_plain") + ".gpushim_first_field()";
    }
    const bool is_status = declare(result, "") == binding_.spec.failure.status;
    return show_by_name(result, is_status)
        .value_or(is_c_string(binding_, result) ? "gpushim_text" : "gpushim_plain");
  }

  std::string show_parameter(const Type& function, std::size_t index) {
    const Parameter& parameter = function.parameters[index];
    if (is_input_list(binding_, parameter)) return "gpushim_input";
    const Type& resolved = binding_.resolve(parameter.type);
    const bool may_be_out = resolved.kind == Type::Kind::pointer && !resolved.target().is_const;
    const Type& value = may_be_out ? resolved.target() : parameter.type;
    const bool is_status =
        !parameter.name.empty() && parameter.name == binding_.spec.failure.status_parameter;
    const char* by_hint = is_terminated_string(binding_, function, index) ? "gpushim_text"
                          : holds_bits(value, parameter.name)             ? "gpushim_bits"
                                                                          : "gpushim_plain";
    return show_by_name(value, is_status).value_or(by_hint) +
           (is_status ? ".gpushim_status()" : "");
  }

  // None unless the type's values have names.
  std::optional<std::string> show_by_name(const Type& type, bool is_status) {
    std::string name = binding_.index().name_of(binding_.resolve(type));
    if (!tables_.contains(name) && is_status) name = binding_.spec.failure.status;
    if (!tables_.contains(name)) return std::nullopt;
    if (!contains(used_enumerations_, name)) used_enumerations_.push_back(name);
    return "gpushim_as_" + name;
  }

  const Binding& binding_;
  std::map<std::string, std::string> tables_;
  Strings used_enumerations_;
  Lines variadic_tracers_;
  Lines hooks_;
};

}  // namespace

std::string emit_trace(const Binding& binding) { return TraceWriter(binding).text(); }

}  // namespace gpushim::gen
