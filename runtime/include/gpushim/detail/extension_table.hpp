// The statements with which a binding fills its tables of extension functions.
#ifndef GPUSHIM_DETAIL_EXTENSION_TABLE_HPP
#define GPUSHIM_DETAIL_EXTENSION_TABLE_HPP

#include "first_call.hpp"

// NOLINTBEGIN(bugprone-macro-parentheses): names of members.

// Fills one member of the C table.
#define GPUSHIM_DETAIL_LOOK_UP(function) \
  table->function =                      \
      reinterpret_cast<decltype(table->function)>(gpushim_look_up(platform, #function))

// Fills one member of the C++ class from that table, and says what a call does if it is null.
#define GPUSHIM_DETAIL_TAKE(binding, function, refusal)                                      \
  function = {table.function, [](auto... gpushim_arguments) {                                \
                ::gpushim::detail::report_failure(                                           \
                    *gpushim_lib_##binding(),                                                \
                    {#function, {::gpushim::detail::Availability::not_on_platform}});        \
                return ::gpushim::detail::call_refusal(gpushim_##binding##_refuse_##refusal, \
                                                       gpushim_arguments...);                \
              }}

// NOLINTEND(bugprone-macro-parentheses)

#endif
