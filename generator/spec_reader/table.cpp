#include "spec_reader/table.hpp"

#include <numeric>

#include "base/watchdog.hpp"

namespace gpushim::gen {
namespace {

std::string file_and_line(const toml::source_region& where) {
  return fmt::format("{}:{}", where.path ? *where.path : "", where.begin.line);
}

Error error_at(const toml::source_region& where, const std::string& complaint) {
  return Error("{}: {}", file_and_line(where), complaint);
}

template <typename Value>
const auto& as(const std::string& key, const toml::node& node, const char* what) {
  const auto* value = node.as<Value>();
  if (value == nullptr) throw error_at(node.source(), fmt::format("{} must be {}", key, what));
  return *value;
}

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row.front()++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replaced = diagonal + (letter == to[column - 1] ? 0 : 1);
      diagonal = row[column];
      row[column] = std::min({replaced, row[column] + 1, row[column - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

void Table::parse(const std::string& text, const std::string& origin, const Reader& reader) {
  const Watchdog watchdog(origin);
  try {
    read(toml::parse(text, origin), reader);
  } catch (const toml::parse_error& error) {
    throw Error("{}:{}: {}", origin, error.source().begin.line, error.description());
  }
}

void Table::read(const toml::table& table, const Reader& reader) {
  Table wrapper(table);
  reader(wrapper);
  for (const auto& entry : table) {
    const std::string_view key = entry.first.str();
    if (contains(wrapper.known_, key)) continue;
    const std::string nearest = std::ranges::min(
        wrapper.known_, {}, [&](const std::string& known) { return edit_distance(key, known); });
    throw error_at(entry.first.source(),
                   fmt::format("unknown key {}; the nearest valid key is {}", key, nearest));
  }
  if (!wrapper.complaints_.empty()) throw error_at(table.source(), wrapper.complaints_.front());
}

std::string Table::location_of(const std::string& key) const {
  const toml::node* node = table_.get(key);
  return file_and_line(node != nullptr ? node->source() : table_.source());
}

void Table::require(const std::string& key) {
  expect(table_.contains(key), fmt::format("the key {} is missing", key));
}

void Table::expect(bool condition, const std::string& complaint) {
  if (!condition) complaints_.push_back(complaint);
}

const toml::node* Table::find(const std::string& key) {
  known_.push_back(key);
  return table_.get(key);
}

void Table::table(const std::string& key, const Reader& reader) {
  if (const toml::node* node = find(key)) read(as_table(key, *node), reader);
}

void Table::tables(const std::string& key, const Reader& reader) {
  const toml::node* node = find(key);
  if (node == nullptr) return;
  for (const toml::node& item : as<toml::array>(key, *node, "a list of tables")) {
    read(as<toml::table>(key, item, "a list of tables"), reader);
  }
}

void Table::convert(const std::string& key, const toml::node& node, std::string& value) {
  value = as<std::string>(key, node, "a string").get();
}

void Table::convert(const std::string& key, const toml::node& node, bool& value) {
  value = as<bool>(key, node, "true or false").get();
}

void Table::convert(const std::string& key, const toml::node& node, int& value) {
  constexpr std::int64_t largest = 9999;
  const std::int64_t number = as<std::int64_t>(key, node, "a whole number").get();
  if (number < 0 || number > largest) {
    throw error_at(node.source(), fmt::format("{} must be from 0 to {}", key, largest));
  }
  value = static_cast<int>(number);
}

void Table::convert(const std::string& key, const toml::node& node, std::int64_t& value) {
  value = as<std::int64_t>(key, node, "a whole number").get();
}

void Table::convert(const std::string& key, const toml::node& node, std::optional<int>& value) {
  convert(key, node, value.emplace());
}

void Table::convert(const std::string& key, const toml::node& node, Strings& values) {
  values.clear();
  for (const toml::node& item : as<toml::array>(key, node, "a list of strings")) {
    values.push_back(as<std::string>(key, item, "a list of strings").get());
    if (values.back().empty()) throw error_at(item.source(), key + " holds an empty string");
  }
}

const toml::table& Table::as_table(const std::string& key, const toml::node& node) {
  return as<toml::table>(key, node, "a table");
}

}  // namespace gpushim::gen
