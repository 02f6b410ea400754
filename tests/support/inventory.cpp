#include "support/inventory.hpp"

#include "support/toolchain.hpp"

namespace gpushim::test {

Names inventory(const std::string& source, const Words& options) {
  const Scratch scratch;
  const Words gcc = compiler("gcc", "gnu11") + options + Words{source};
  Names names;
  for (const std::string& line : lines_of(succeed(gcc + Words{"-E", "-dM"}))) {
    const std::size_t start = std::string_view("#define ").size();
    names.insert(line.substr(start, line.find_first_of(" (", start) - start));
  }
  succeed(gcc + Words{"-c", "-g", "-fno-eliminate-unused-debug-types", "-aux-info",
                      scratch / "functions", "-o", scratch / "all.o"});
  for (const std::string& line : lines_of(read(scratch / "functions"))) {
    const std::size_t end = line.find(" (");
    const std::size_t start = line.find_last_of(" *", end - 1) + 1;
    if (end != std::string::npos) names.insert(line.substr(start, end - start));
  }
  for (const std::string& line :
       lines_of(succeed({"readelf", "--debug-dump=info", scratch / "all.o"}))) {
    if (line.find("DW_AT_name") != std::string::npos)
      names.insert(line.substr(line.rfind(": ") + 2));
  }
  return names;
}

}  // namespace gpushim::test
