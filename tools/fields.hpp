// A child process is asked, and answers, with a flat list of strings. These put lists into one, and
// take them out.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "problem.hpp"

namespace gpushim::tool {

using Fields = std::vector<std::string>;

inline void add_list(Fields& fields, const std::vector<std::string>& list) {
  fields.push_back(std::to_string(list.size()));
  fields.insert(fields.end(), list.begin(), list.end());
}

inline void add_problems(Fields& fields, const Problems& problems) {
  fields.push_back(std::to_string(problems.size()));
  for (const auto& [cause, cure, kind] : problems)
    fields.insert(fields.end(), {cause, cure, std::to_string(static_cast<int>(kind))});
}

class FieldReader {
 public:
  explicit FieldReader(Fields fields) : fields_(std::move(fields)) {}

  [[nodiscard]] bool at_end() const { return next_ == fields_.size(); }
  std::string text() { return fields_.at(next_++); }
  int number() { return std::stoi(text()); }

  std::vector<std::string> list() {
    std::vector<std::string> items(number());
    for (std::string& item : items) item = text();
    return items;
  }

  Problems problems() {
    Problems items(number());
    for (Problem& item : items) item = {text(), text(), static_cast<Problem::Kind>(number())};
    return items;
  }

 private:
  Fields fields_;
  std::size_t next_ = 0;
};

}  // namespace gpushim::tool
