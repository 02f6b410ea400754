// Reads a portable kernel's head and body from the tokens, without expanding macros.
#pragma once

#include <optional>

#include "tokens.hpp"

namespace gpushim::compute::detail {

// Indices into Tokens, for GC_KERNEL(name, parameters) or GC_BOUNDED_KERNEL(name, n, parameters).
struct KernelHead {
  std::size_t name_start;
  std::size_t name_end;
  std::size_t parameters;  // The comma before the first parameter, or else `close`.
  std::size_t close;
};

// What a kernel's own body shows. All are false if a macro gives the body.
struct KernelTraits {
  // Whether surplus items do nothing, and the others do not depend on the group's size.
  bool is_guarded = false;
  bool has_local_memory = false;
  bool has_dynamic_local_memory = false;
};

bool is_kernel_macro(std::string_view name);

// Returns nothing unless a kernel starts at that index, and its head can be read as it stands.
std::optional<KernelHead> kernel_head_at(const Tokens& tokens, std::size_t index);

KernelTraits read_traits(const Tokens& tokens, const KernelHead& head);

// Whether the token asks for an id or a size of any dimension but 0.
bool reads_other_dimension_at(const Tokens& tokens, std::size_t index);

}  // namespace gpushim::compute::detail
