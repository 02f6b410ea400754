#include "driver.hpp"

#include "failure.hpp"

namespace gpushim::compute::detail {

std::string Function::argument(std::size_t index) const {
  return join({"argument ", index, " of kernel \"", name, "\""});
}

std::string tidy_log(const std::string& log) {
  const std::size_t last = log.find_last_not_of(std::string_view(" \t\r\n\0", 5));
  return last == std::string::npos ? "" : log.substr(0, last + 1) + '\n';
}

void fail_to_compile(const Device& device, const Source& source, const std::string& log) {
  throw CompileError(join({"could not compile \"", source.options.name, "\" for ", device, ":"}),
                     log);
}

void expect_wrappable_size(std::size_t size, std::size_t available) {
  if (size > available)
    throw_misuse({"cannot wrap ", size, " bytes of memory that has ", available});
}

}  // namespace gpushim::compute::detail
