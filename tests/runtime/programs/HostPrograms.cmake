# The programs and plugins of host_tests, which are built for this machine and for musl.
set(here "${CMAKE_CURRENT_LIST_DIR}")
add_program(guest "${here}/guest.cpp" gpushim::cuda Threads::Threads)
add_program(open_and_close "${here}/open_and_close.c" ${CMAKE_DL_LIBS})
add_program(shortages "${here}/shortages.cpp" gpushim::cuda Threads::Threads)

function(add_module name source)
  add_library(${name} MODULE ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  gpushim_enable_warnings(${name})
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()
add_module(joining_plugin "${here}/joining_plugin.cpp" gpushim::cuda Threads::Threads)
