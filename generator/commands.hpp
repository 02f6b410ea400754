// What each command of gpushim-gen does. Each returns the exit status, or throws.
#pragma once

#include "bind/request.hpp"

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
  BindRequest bind;
  Strings bindings;
  std::string only;
  std::string from;
};

int run_scan(const Options& options);
int run_emit(const Options& options);
int run_generate(const Options& options);
int run_upgrade(const Options& options);
int run_diff(const Options& options);
int run_bind(const Options& options);
int run_bundle(const Options& options);

}  // namespace gpushim::gen
