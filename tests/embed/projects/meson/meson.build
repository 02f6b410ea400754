project('consumer', 'c')
executable('main', '../main.c', dependencies: dependency('gpushim-cuda', version: '>=0.1'))
