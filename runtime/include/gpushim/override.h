/* Replaces one function of a binding, for every caller in this executable or shared library. */
#ifndef GPUSHIM_OVERRIDE_H
#define GPUSHIM_OVERRIDE_H

#include "loader.h"

#if defined(GPUSHIM_SHARED) && !defined(GPUSHIM_DETAIL_EXPORTING)
#error "gpushim: overrides need the static shim, because a shared one keeps its slots to itself"
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*gpushim_detail_function)(void);

/* One replacement. It must stay where it is until it has been restored. */
typedef struct gpushim_override {
  struct gpushim_override* detail_below;
  gpushim_detail_function detail_function;
  const void* detail_chain;
} gpushim_override;

GPUSHIM_DETAIL_HIDDEN void gpushim_detail_override(gpushim_override* record,
                                                   gpushim_library* library, void* slot,
                                                   const char* function,
                                                   gpushim_detail_function replacement);
GPUSHIM_DETAIL_HIDDEN gpushim_detail_function gpushim_detail_real(const gpushim_override* record);

/* Takes the replacement away, whatever has been put over it since. A second time, it does nothing.
 */
GPUSHIM_DETAIL_HIDDEN void gpushim_restore(gpushim_override* record);

#ifdef __cplusplus
}
#endif

/* A name after the API's aliases and forwarders, and a binding after its own alias. */
#define GPUSHIM_DETAIL_SECOND(first, second, ...) second
#define GPUSHIM_DETAIL_PICK(...) GPUSHIM_DETAIL_SAME(GPUSHIM_DETAIL_SECOND(__VA_ARGS__))
#define GPUSHIM_DETAIL_SAME(text) text
#define GPUSHIM_DETAIL_MEANT(name) GPUSHIM_DETAIL_PICK(GPUSHIM_DETAIL_MEANS_##name, name, ~)
#define GPUSHIM_DETAIL_RESOLVED(name) GPUSHIM_DETAIL_MEANT(name)
#define GPUSHIM_DETAIL_APPLY(macro, ...) GPUSHIM_DETAIL_SAME(macro(__VA_ARGS__))

#if defined(__cplusplus)
#define GPUSHIM_DETAIL_TYPE_OF(expression) decltype(expression)
#else
#define GPUSHIM_DETAIL_TYPE_OF(expression) __typeof__(expression)
#endif

/* In C: GPUSHIM_OVERRIDE(&override, cuda, cuMemAlloc, replacement). It is a statement, and does not
   compile unless the replacement has the function's type. If memory has run out, it aborts. */
#define GPUSHIM_OVERRIDE(record, binding, function, replacement)                       \
  GPUSHIM_DETAIL_APPLY(GPUSHIM_DETAIL_OVERRIDE, record, GPUSHIM_DETAIL_MEANT(binding), \
                       GPUSHIM_DETAIL_RESOLVED(function), replacement)

/* What the replacement stands in front of: GPUSHIM_REAL(&override, cuMemAlloc)(pointer, size). */
#define GPUSHIM_REAL(record, function) \
  ((GPUSHIM_DETAIL_TYPE_OF(&(function)))gpushim_detail_real(record))

/* NOLINTBEGIN(bugprone-macro-parentheses): names that are pasted. */
#ifdef __cplusplus
#define GPUSHIM_DETAIL_OVERRIDE(record, binding, function, replacement)                        \
  gpushim_detail_override(                                                                     \
      record, gpushim_lib_##binding(), &::gpushim_detail::gpushim_##binding##_slot_##function, \
      #function,                                                                               \
      reinterpret_cast<gpushim_detail_function>(                                               \
          static_cast<decltype(::gpushim_detail::gpushim_##binding##_slot_##function)>(        \
              replacement)))
#else
#define GPUSHIM_DETAIL_OVERRIDE(record, binding, function, replacement)                          \
  do {                                                                                           \
    extern GPUSHIM_DETAIL_HIDDEN __typeof__(&function) gpushim_##binding##_slot_##function;      \
    gpushim_detail_override(                                                                     \
        record, gpushim_lib_##binding(), (void*)&gpushim_##binding##_slot_##function, #function, \
        (gpushim_detail_function)(GPUSHIM_DETAIL_EXTENSION _Generic(replacement,                 \
                                      __typeof__(&function): replacement)));                     \
  } while (0)
#endif
/* NOLINTEND(bugprone-macro-parentheses) */

#endif
