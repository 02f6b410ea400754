#if defined(GPUSHIM_TRACING)
#include "json_file.hpp"

#include <array>

namespace gpushim::detail::trace {
namespace {

constexpr std::uint64_t no_offset = 0;

// While the file has this size, it ends as this tracer left it.
std::uint64_t size_after_last_event = no_offset;

bool has_text_at(const File& file, std::uint64_t offset, std::string_view text) {
  std::array<char, json_end.size()> found{};
  return read_at(file, offset, found.data(), text.size()) &&
         std::string_view(found.data(), text.size()) == text;
}

void end_json_at(const Uninterrupted& scope, const File& file, std::uint64_t offset) {
  write_at(scope, file, offset, json_end.data(), json_end.size());
  cut_at(file, offset + json_end.size());
}

// The offset of the array's end, or no_offset if the file is not a trace.
std::uint64_t find_json_end(const Uninterrupted& scope, const File& file) {
  std::uint64_t size = size_of(file);
  if (size == 0) {
    start_json(scope, file);
    size = size_of(file);
  }
  if (size < json_start.size() + json_end.size()) return no_offset;
  const std::uint64_t end = size - json_end.size();
  if (size == size_after_last_event || has_text_at(file, end, json_end)) return end;
  // A process was killed in the middle of a write, and its last event has to go.
  for (std::uint64_t offset = size; offset != 0 && size - offset <= longest_event; --offset) {
    if (has_text_at(file, offset, json_separator)) {
      end_json_at(scope, file, offset);
      return offset;
    }
  }
  return no_offset;
}

}  // namespace

void start_json(const Uninterrupted& scope, const File& file) {
  if (size_of(file) != 0) return;
  std::array<char, json_start.size() + json_end.size()> buffer;
  Line line(buffer.data(), buffer.size());
  line.add(json_start);
  line.add(json_end);
  if (!write_at(scope, file, 0, line.data(), line.size())) cut_at(file, 0);
}

void insert_json(const Uninterrupted& scope, const File& file, Line& event) {
  const std::uint64_t end = find_json_end(scope, file);
  if (end == no_offset) return;
  event.add(json_end);
  if (write_at(scope, file, end, event.data(), event.size())) {
    size_after_last_event = end + event.size();
  } else {
    end_json_at(scope, file, end);
  }
}

}  // namespace gpushim::detail::trace
#endif
