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

void expect_room(std::size_t size, std::size_t room) {
  if (size > room) misuse({"cannot wrap ", size, " bytes of memory that has ", room});
}

}  // namespace gpushim::compute::detail
