// A TOML table that knows which of its keys were asked for, so that it can refuse the others.
#pragma once

#include <toml++/toml.h>
#include <functional>
#include <map>
#include <optional>

#include "base/error.hpp"
#include "base/text.hpp"

namespace gpushim::gen {

class Table {
 public:
  using Reader = std::function<void(Table&)>;

  // Parses a TOML document and reads its top table. `origin` names the text in errors.
  static void parse(const std::string& text, const std::string& origin, const Reader& reader);

  template <typename Value>
  void optional(const std::string& key, Value& value) {
    if (const toml::node* node = find(key)) convert(key, *node, value);
  }

  template <typename Value>
  void required(const std::string& key, Value& value) {
    require(key);
    optional(key, value);
  }

  // The value of a key if it is a whole number. This does not make the key a known one.
  [[nodiscard]] std::optional<std::int64_t> peek_number(const std::string& key) const {
    return table_[key].value<std::int64_t>();
  }

  // Returns "file:line" of the key, or of this table if it lacks the key.
  [[nodiscard]] std::string location_of(const std::string& key) const;

  void require(const std::string& key);
  void table(const std::string& key, const Reader& reader);
  void tables(const std::string& key, const Reader& reader);

  // Refuses the table if the condition is false. The error waits until the reader ends, because an
  // unknown key is the likelier cause and is reported first.
  void expect(bool condition, const std::string& complaint);

 private:
  explicit Table(const toml::table& table) : table_(table) {}

  // Runs the reader, then refuses any key that it did not ask for, and any that is missing.
  static void read(const toml::table& table, const Reader& reader);

  const toml::node* find(const std::string& key);

  static void convert(const std::string& key, const toml::node& node, std::string& value);
  static void convert(const std::string& key, const toml::node& node, bool& value);
  static void convert(const std::string& key, const toml::node& node, int& value);
  static void convert(const std::string& key, const toml::node& node, std::int64_t& value);
  static void convert(const std::string& key, const toml::node& node, std::optional<int>& value);
  static void convert(const std::string& key, const toml::node& node, Strings& values);

  template <typename Value>
  static void convert(const std::string& key, const toml::node& node,
                      std::map<std::string, Value>& values) {
    for (const auto& [name, item] : as_table(key, node))
      convert(key + "." + std::string(name.str()), item, values[std::string(name.str())]);
  }

  static const toml::table& as_table(const std::string& key, const toml::node& node);

  const toml::table& table_;
  Strings known_;
  Strings complaints_;
};

}  // namespace gpushim::gen
