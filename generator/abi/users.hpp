// Which functions lead to a type. It is followed backwards from the few types that have changed,
// because following it forwards from every function takes quadratic time.
#pragma once

#include "model/abi_names.hpp"
#include "model/index.hpp"

namespace gpushim::gen {

class Users {
 public:
  // The arguments must outlive it.
  Users(const Index& index, const AbiNames& names);

  // Returns the functions whose signatures lead to the typedef or tag. With a size, it leaves out
  // the ways through a union that holds the type as a member and reserves that many bytes.
  [[nodiscard]] std::set<std::string> functions(const std::string& name,
                                                std::optional<std::int64_t> size = {}) const;

  // Whether the type is used, and only as a member of unions that reserve this many bytes.
  [[nodiscard]] bool always_has_room(const std::string& name, std::int64_t size) const;

 private:
  enum class Kind : std::uint8_t { type_name, tag, function };
  using Node = std::pair<Kind, std::string>;

  struct Use {
    Node user;
    bool is_alias = false;  // The user is only another name for the type.
    std::int64_t room = 0;  // The bytes that the user reserves, if the type is a union's member.
  };

  void add(const Type& type, const Use& use);
  [[nodiscard]] std::int64_t room_in(const Type& record) const;
  [[nodiscard]] std::vector<Use> direct_uses(const std::string& name) const;

  const Index& index_;
  const AbiNames& names_;
  std::multimap<Node, Use> uses_;
};

}  // namespace gpushim::gen
