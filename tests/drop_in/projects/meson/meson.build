project('unchanged', 'c', 'cpp')
cc = meson.get_compiler('c')
dependency('level-zero', version: '>=1.20')

executable('opencl', '../opencl.c', dependencies: dependency('OpenCL', version: '>=3.0'))
executable('nvidia', '../nvidia.c', dependencies: [
  dependency('cuda', modules: ['cudart', 'cuda', 'nvrtc', 'nvJitLink', 'cublas']),
  cc.find_library('nvidia-ml'),
])
executable('rocm', '../rocm.cpp', dependencies: [
  dependency('hip', method: 'cmake', modules: ['hip::host']),
  cc.find_library('hiprtc'),
  cc.find_library('amd_comgr'),
  dependency('hipfft', method: 'cmake', modules: ['hip::hipfft']),
])
