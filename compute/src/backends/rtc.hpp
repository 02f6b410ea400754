// Compiling with NVRTC or hipRTC, whose functions differ only in their names.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "../driver.hpp"
#include "../failure.hpp"

namespace gpushim::compute::detail {

inline bool has_flag(const Source& source, std::initializer_list<std::string_view> starts) {
  return std::any_of(
      source.options.flags.begin(), source.options.flags.end(), [&](const auto& flag) {
        return std::any_of(starts.begin(), starts.end(),
                           [&](auto start) { return flag.compare(0, start.size(), start) == 0; });
      });
}

// Reads one of the compiler's outputs: `size_of` gives its size, and `get` copies its bytes.
template <typename Rtc, typename SizeOf, typename Get>
std::string fetch(typename Rtc::Program program, SizeOf size_of, Get get) {
  std::size_t size = 0;
  Rtc::check(size_of(program, &size), "read the compiler's output");
  std::string bytes(size, '\0');
  if (size != 0) Rtc::check(get(program, bytes.data()), "read the compiler's output");
  return bytes;
}

// `target` is the flag that names the architecture, or empty if the user's flags have one.
template <typename Rtc>
Compiled compile_with(const Device& device, const Source& source, const std::string& target) {
  std::vector<const char*> names;
  std::vector<const char*> texts;
  for (const auto& [name, text] : source.options.headers) {
    names.push_back(name.c_str());
    // hipRTC refuses an empty header.
    texts.push_back(*text.c_str() != '\0' ? text.c_str() : "\n");
  }
  typename Rtc::Program program = nullptr;
  Rtc::check(Rtc::create(&program, source.text.c_str(), "program", static_cast<int>(names.size()),
                         texts.data(), names.data()),
             "start the compiler");
  const Owned owner(nullptr, [&](void*) { ignoring_failure([&] { Rtc::destroy(&program); }); });
  for (const std::string& expression : source.options.name_expressions) {
    Rtc::check(Rtc::add_name(program, expression.c_str()), "add the name \"" + expression + '"');
  }

  std::vector<const char*> flags;
  if (!target.empty()) flags.push_back(target.c_str());
  for (const std::string& flag : source.options.flags) flags.push_back(flag.c_str());
  const auto status = Rtc::compile(program, static_cast<int>(flags.size()), flags.data());
  const std::string log = tidy_log(fetch<Rtc>(program, Rtc::log_size, Rtc::log));
  if (status != decltype(status){} && !log.empty()) fail_to_compile(device, source, log);
  Rtc::check(status, join({"compile \"", source.options.name, "\" for ", device}));
  Compiled compiled{Rtc::code(program), log, ""};
  for (const std::string& expression : source.options.name_expressions) {
    const char* symbol = nullptr;
    Rtc::check(Rtc::lowered_name(program, expression.c_str(), &symbol),
               "find the name \"" + expression + '"');
    compiled.lowered_names += join({symbol, "\n"});
  }
  return compiled;
}

}  // namespace gpushim::compute::detail
