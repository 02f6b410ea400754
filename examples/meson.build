# Two of the examples for Meson, with an installed gpushim or with the wrap in subprojects/.
project('gpushim_examples', 'c', 'cpp', default_options: ['cpp_std=c++17'])

# This one comes first: if it falls back to the wrap, the others come from there too.
dependency('gpushim')

executable('cpu_fallback', 'cpu_fallback.c',
  dependencies: [dependency('gpushim-trace'), dependency('gpushim-cuda')])
executable('pick_backend', 'pick_backend.cpp', dependencies: dependency('gpushim-compute'))
