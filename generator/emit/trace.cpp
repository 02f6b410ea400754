// For each symbol, a function that logs the call and passes it on. Only gpushim::trace links them.
#include <fmt/format.h>

#include "emit/c_syntax.hpp"
#include "emit/emit.hpp"
#include "emit/trace_hints.hpp"

namespace gpushim::gen {
namespace {

using namespace fmt::literals;

constexpr const char* trace_file = R"(// {banner}
#ifdef GPUSHIM_TRACING
#include <gpushim/detail/assembly.hpp>
#include <gpushim/detail/trace.hpp>

{preamble}
// The linker takes this file from an archive when it is told to look for this symbol.
extern "C" GPUSHIM_DETAIL_FOR_SHIM const char gpushim_{binding}_tracing = 1;

namespace gpushim::detail {{
extern "C" {{
{tables}}}
}}  // namespace gpushim::detail

namespace gpushim_detail {{

namespace gpushim_trace = gpushim::detail::trace;

static const gpushim::detail::Names *gpushim_{binding}_names_at([[maybe_unused]] unsigned gpushim_index) {{
{cases}  return nullptr;
}}

static void gpushim_{binding}_hook_all(const gpushim_trace::Binding &gpushim_binding);
static const gpushim_trace::Binding gpushim_{binding}_traced = {{gpushim_{binding}_names_at, {success}, gpushim_{binding}_hook_all, gpushim_lib_{binding}, nullptr}};
[[maybe_unused]] static const gpushim::detail::Layers *gpushim_{binding}_layers[{count}];
{tracers}
void gpushim_{binding}_hook_all([[maybe_unused]] const gpushim_trace::Binding &gpushim_binding) {{
{hooks}}}

static const gpushim_trace::Enrolment gpushim_{binding}_enrolment GPUSHIM_DETAIL_EARLY{{gpushim_{binding}_traced}};

}}  // namespace gpushim_detail
#endif
)";

constexpr const char* typed_tracer = R"(
{mark}static {signature} {{
  static constexpr gpushim_trace::Value gpushim_values[] = {{{values}}};
  const gpushim_trace::Function gpushim_function{{"{names}", gpushim_values, {count}, gpushim_trace::Verdict::{verdict}, {status_parameter}}};
  const void *const gpushim_arguments[] = {{{addresses}}};
  gpushim_trace::Call gpushim_call(gpushim_{binding}_traced, gpushim_function, gpushim_arguments);
  {take}reinterpret_cast<decltype(&{tracer})>(below_tracer(*gpushim_{binding}_layers[{index}])){arguments};
  gpushim_call.finish({result});
{give}}}
)";

constexpr const char* variadic_tracer = R"(
extern "C" {{
GPUSHIM_DETAIL_FOR_SHIM void *{tracer}_empty = nullptr;
GPUSHIM_DETAIL_HIDDEN void {tracer}();
GPUSHIM_DETAIL_FOR_SHIM void *{tracer}_find() {{
  gpushim_trace::log_variadic("{name}");
  void *gpushim_address = below_tracer(*gpushim_{binding}_layers[{index}]);
  return gpushim_address != nullptr ? gpushim_address : reinterpret_cast<void *>({finder}());
}}
}}
__asm__(GPUSHIM_DETAIL_FUNCTION("{tracer}", GPUSHIM_DETAIL_FIND_AND_JUMP("{tracer}_empty", "{tracer}_find")));
)";

constexpr const char* one_hook =
    "  gpushim_trace::hook(gpushim_binding, &{slot}, \"{name}\\0\", reinterpret_cast<void "
    "*>(&{tracer}), gpushim_{binding}_layers[{index}]);\n";

class TraceWriter {
 public:
  explicit TraceWriter(const Binding& binding) : binding_(binding), tables_(name_tables(binding)) {}

  std::string text() {
    std::size_t index = 0;
    for (const Symbol& symbol : binding_.symbols()) add(symbol, index++);
    std::string declarations;
    std::string cases;
    for (std::size_t table = 0; table < used_.size(); ++table) {
      declarations += "GPUSHIM_DETAIL_HIDDEN extern const Names " + used_[table] + ";\n";
      cases += fmt::format("  if (gpushim_index == {}) return &gpushim::detail::{};\n", table,
                           used_[table]);
    }
    const std::string& success = binding_.spec.failure.success;
    return fmt::format(trace_file, "banner"_a = binding_.banner(), "binding"_a = binding_.name(),
                       "preamble"_a = binding_.source_preamble(), "tables"_a = declarations,
                       "cases"_a = cases, "success"_a = success.empty() ? "0" : success,
                       "count"_a = index + 1, "tracers"_a = tracers_.text(),
                       "hooks"_a = hooks_.text());
  }

 private:
  void add(const Symbol& symbol, std::size_t index) {
    const Type type = with_parameter_names(symbol.function->type);
    constexpr std::size_t most_parameters = 250;
    if (type.parameters.size() > most_parameters) return;
    const std::string name = binding_.name();
    const std::string tracer = fmt::format("gpushim_{}_trace_{}", name, symbol.name);
    const std::string slot = binding_.slot(symbol.name);
    std::string when = symbol.when;
    if (type.variadic) {
      when = (when.empty() ? "" : "(" + when + ") && ") + "defined(GPUSHIM_DETAIL_JUMP)";
      tracers_.add(fmt::format(variadic_tracer, "tracer"_a = tracer, "name"_a = symbol.name,
                               "binding"_a = name, "index"_a = index,
                               "finder"_a = binding_.finder(symbol.name)),
                   when);
    } else {
      // The headers declare only the slots of our own minor.
      if (symbol.name != symbol.function->name)
        tracers_.add(fmt::format("extern \"C\" GPUSHIM_DETAIL_HIDDEN {};\n",
                                 declare(pointer_to(type), slot)),
                     when);
      tracers_.add(typed(symbol, type, tracer, index), when);
    }
    hooks_.add(fmt::format(one_hook, "slot"_a = slot, "name"_a = symbol.name, "tracer"_a = tracer,
                           "binding"_a = name, "index"_a = index),
               when);
  }

  std::string typed(const Symbol& symbol, const Type& type, const std::string& tracer,
                    std::size_t index) {
    const Type& result = type.target();
    const bool has_result = binding_.resolve_result(result).name != "void";
    const bool is_status = declare(result, "") == binding_.spec.failure.status;
    Strings values{value("in", declare(result, ""),
                         is_c_string(binding_, result) ? "text" : "plain",
                         table_for(result, is_status))};
    Strings addresses;
    std::string names = symbol.name;
    std::size_t status_parameter = 0;
    for (const Parameter& parameter : type.parameters) {
      const std::size_t place = addresses.size();
      const bool holds_status = parameter.name == binding_.spec.failure.status_parameter;
      if (holds_status) status_parameter = place + 1;
      const Type& resolved = binding_.resolve(parameter.type);
      const Type& shown = resolved.kind == Type::Kind::pointer && !resolved.target().is_const
                              ? resolved.target()
                              : parameter.type;
      const char* hint = is_terminated_string(binding_, symbol.function->type, place) ? "text"
                         : holds_bits(shown, parameter.name)                          ? "bits"
                                                                                      : "plain";
      values.push_back(value(is_input_list(parameter) ? "in" : "in_or_out",
                             "decltype(" + parameter.name + ")", hint,
                             table_for(shown, holds_status)));
      addresses.push_back((parameter.type.is_volatile ? "(const void *)&" : "&") + parameter.name);
      names += "\\0" + replace_all(parameter.name, "gpushim_argument", "argument");
    }
    return fmt::format(
        typed_tracer, "mark"_a = extension_mark(type), "signature"_a = declare(type, tracer),
        "tracer"_a = tracer, "values"_a = join(values, ", "), "names"_a = names,
        "count"_a = addresses.size(), "verdict"_a = verdict_on(binding_, *symbol.function),
        "status_parameter"_a = status_parameter,
        "addresses"_a = addresses.empty() ? "nullptr" : join(addresses, ", "),
        "binding"_a = binding_.name(), "take"_a = has_result ? "const auto gpushim_result = " : "",
        "index"_a = index, "arguments"_a = argument_list(type),
        "result"_a = has_result ? "&gpushim_result" : "nullptr",
        "give"_a = has_result ? "  return gpushim_result;\n" : "");
  }

  static std::string value(const char* role, const std::string& type, std::string_view hint,
                           std::size_t table) {
    const std::string details = table != 0        ? fmt::format("gpushim_trace::plain, {}", table)
                                : hint != "plain" ? fmt::format("gpushim_trace::{}", hint)
                                                  : "";
    return fmt::format("gpushim_trace::{}<{}>({})", role, type, details);
  }

  // One more than its index among those that are used, or 0.
  std::size_t table_for(const Type& type, bool is_status) {
    auto table = tables_.find(binding_.index().name_of(binding_.resolve(type)));
    if (table == tables_.end() && is_status) table = tables_.find(binding_.spec.failure.status);
    if (table == tables_.end()) return 0;
    const auto [known, is_new] = indices_.emplace(table->second, used_.size());
    if (is_new) used_.push_back(table->second);
    return known->second + 1;
  }

  const Binding& binding_;
  std::map<std::string, std::string> tables_;
  std::map<std::string, std::size_t> indices_;
  Strings used_;
  Lines tracers_;
  Lines hooks_;
};

}  // namespace

std::string emit_trace(const Binding& binding) { return TraceWriter(binding).text(); }

}  // namespace gpushim::gen
