# The ways to link gpushim::trace. Each program makes the same two calls.
set(shims gpushim::nvrtc12 kit_lazy)

function(add_caller name source)
  add_program(${name} calls_main.c ${ARGN})
  target_sources(${name} PRIVATE "${programs}/${source}")
endfunction()

add_caller(untraced calls.c ${shims})
add_caller(traced calls.c ${shims} gpushim::trace)
add_caller(traced_named_first calls.c gpushim::trace ${shims})
add_caller(traced_wrappers calls.cpp gpushim::nvrtc12_cxx kit_lazy_cxx gpushim::trace)

# A static library links the bindings, and only the program decides whether it is traced.
foreach(scope public private)
  string(TOUPPER ${scope} keyword)
  add_library(${scope}_calls STATIC "${programs}/calls.c")
  target_link_libraries(${scope}_calls ${keyword} ${shims})
  add_program(traced_over_${scope}_library calls_main.c ${scope}_calls gpushim::trace)
endforeach()
add_program(untraced_over_library calls_main.c private_calls)

# The tracer comes from a library, and the program links the bindings.
add_library(debug_options INTERFACE)
target_link_libraries(debug_options INTERFACE gpushim::trace)
add_caller(traced_by_dependency calls.c ${shims} debug_options)

# A shared library traces its own calls.
add_library(shared_calls SHARED "${programs}/calls.c")
target_link_libraries(shared_calls PRIVATE ${shims} gpushim::trace)
add_program(traced_shared_library calls_main.c shared_calls)
