// The cache of compiled programs on disk. A disk error is never reported; it is only a cache miss.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "driver.hpp"
#include "environment.hpp"

namespace gpushim::compute::detail {

// FNV-1a, as 16 hexadecimal digits.
std::string digest(std::string_view bytes);

class Cache {
 public:
  // Returns nothing if the cache is turned off, or the user has no cache folder. Throws if
  // GPUSHIM_PROGRAM_CACHE_LIMIT is not a size.
  static std::optional<Cache> from_environment();

  [[nodiscard]] std::optional<Compiled> find(const std::string& key) const;
  void store(const std::string& key, const Compiled& compiled) const;

 private:
  Cache(fs::path folder, std::uint64_t limit) : folder_(std::move(folder)), limit_(limit) {}

  [[nodiscard]] fs::path file_of(const std::string& key) const;
  void evict() const;

  fs::path folder_;
  std::uint64_t limit_;
};

}  // namespace gpushim::compute::detail
