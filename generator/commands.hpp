// What each command of gpushim-gen does. Each gives the exit status, or throws.
#pragma once

#include "base/text.hpp"

namespace gpushim::gen {

struct Options {
  std::string spec;
  std::string sdk;
  std::string release;
  std::string api;
  std::string old_api;
  std::string out;
  Strings earlier;
  bool json = false;
};

int run_scan(const Options& options);
int run_emit(const Options& options);
int run_generate(const Options& options);
int run_upgrade(const Options& options);
int run_diff(const Options& options);

}  // namespace gpushim::gen
