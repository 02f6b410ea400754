# Builds gpushim's static libraries as its CMake files do, and gives them their pkg-config names.
# Only the libraries that a project links are compiled.
project('gpushim', 'cpp', license: 'MIT', meson_version: '>=0.63',
  version: run_command('describe.py', 'version', check: true).stdout().strip(),
  default_options: ['cpp_std=c++17'])

fs = import('fs')
cpp = meson.get_compiler('cpp')
describe = find_program('describe.py')
threads = dependency('threads')
if cpp.get_argument_syntax() != 'gcc'
  error('gpushim\'s wrap needs GCC or clang. With another compiler, use its CMake build.')
endif

hidden = {'build_by_default': false, 'gnu_symbol_visibility': 'inlineshidden', 'pic': true}
sections = ['-ffunction-sections', '-fdata-sections']
# cmake/Targets.cmake gives the reason for each of these.
flags = sections + ['-fno-exceptions', '-fno-rtti', '-funwind-tables', '-fno-lto']
flags += cpp.get_id() == 'clang' ? ['-fno-sanitize=cfi'] : []
separate = hidden + {'override_options': ['unity=off']}
keep = host_machine.system() == 'darwin' ? '-Wl,-u,_' : '-Wl,-u,'

# A source under runtime/src/os is empty on the systems that it is not for.
runtime_sources = []
trace_sources = []
foreach source : run_command(describe, 'sources', 'runtime/src', check: true).stdout().split()
  if source.contains('/trace') or source.endswith('/tracing.cpp')
    trace_sources += source
  else
    runtime_sources += source
  endif
endforeach
runtime_headers = include_directories('runtime/include')
runtime = declare_dependency(include_directories: runtime_headers,
  dependencies: dependency('dl', required: false),
  link_with: static_library('gpushim_runtime', runtime_sources, cpp_args: flags,
    include_directories: runtime_headers, kwargs: separate))
meson.override_dependency('gpushim', runtime)

keep_tracers = [keep + 'gpushim_detail_tracer']
wrappers_of = {}
foreach line : run_command(describe, 'bindings', check: true).stdout().strip().split('\n')
  binding = line.split()[0]
  folder = 'generated' / binding
  # The words after each keyword of binding.cmake.
  fields = {'SHIM': ['shim.cpp']}
  keyword = ''
  foreach word : fs.read(folder / 'binding.cmake').split('(')[-1].split(')')[0].split()
    if word in ['API', 'MAJOR', 'DEFAULT', 'FOLDER', 'SOURCES', 'SHIM', 'USES']
      keyword = word
      fields += {keyword: []}
    else
      fields += {keyword: fields[keyword] + word}
    endif
  endforeach
  api = fields['API'][0]
  slot_sources = []
  foreach source : fields['SOURCES']
    slot_sources += source == 'trace.cpp' ? [] : folder / source
  endforeach
  shim_sources = []
  foreach source : fields['SHIM']
    shim_sources += folder / source
  endforeach

  # It has the headers of the bindings that it uses, and none of their code.
  headers = []
  foreach name : line.split()
    headers += include_directories('generated' / name / 'include')
  endforeach
  common = separate + {'include_directories': headers + runtime_headers}
  tracers = static_library(f'gpushim_@binding@_tracers', folder / 'trace.cpp',
    cpp_args: flags + ['-DGPUSHIM_TRACING', '-O0', '-g0', '-U_FORTIFY_SOURCE'], kwargs: common)
  keep_tracers += keep + f'gpushim_@binding@_tracing'
  wrappers = declare_dependency(include_directories: headers, dependencies: runtime,
    link_with: static_library(f'gpushim_@binding@_cxx', slot_sources, cpp_args: flags,
      objects: tracers.extract_all_objects(recursive: false), kwargs: common))
  shim = declare_dependency(dependencies: wrappers,
    compile_args: '-DGPUSHIM_@0@_SHIM=@1@'.format(api.to_upper(), fields['MAJOR'][0]),
    link_args: 'major.cpp' in fields['SHIM'] ? [keep + f'gpushim_lib_@binding@_mark'] : [],
    link_with: static_library(f'gpushim_@binding@', shim_sources, cpp_args: flags, kwargs: common))
  vendor_headers = declare_dependency(dependencies: shim, include_directories: folder / 'vendor')

  foreach name : 'DEFAULT' in fields ? [binding, api] : [binding]
    wrappers_of += {name: wrappers}
    meson.override_dependency(f'gpushim-@name@', shim)
    meson.override_dependency(f'gpushim-@name@-cxx', wrappers)
    meson.override_dependency(f'gpushim-@name@-vendor-headers', vendor_headers)
  endforeach
endforeach

# Apple's linker refuses to keep the tracers of a binding that is not linked.
if host_machine.system() != 'darwin'
  meson.override_dependency('gpushim-trace', declare_dependency(dependencies: [runtime, threads],
    compile_args: '-DGPUSHIM_TRACING', link_args: keep_tracers,
    link_with: static_library('gpushim_trace', trace_sources, dependencies: runtime,
      cpp_args: flags + '-DGPUSHIM_TRACING' + cpp.get_supported_arguments('-fno-plt'),
      kwargs: separate)))
endif

compute_needs = [threads]
foreach api : ['cuda', 'nvrtc', 'hip', 'hiprtc', 'opencl']
  compute_needs += wrappers_of[api]
endforeach
compute_headers = include_directories('compute/include')
meson.override_dependency('gpushim-compute', declare_dependency(
  include_directories: compute_headers, dependencies: compute_needs,
  link_with: static_library('gpushim_compute',
    run_command(describe, 'sources', 'compute/src', check: true).stdout().split(),
    cpp_args: sections + '-fexceptions', include_directories: compute_headers,
    dependencies: compute_needs, override_options: ['unity=on', 'unity_size=1000'], kwargs: hidden)))

if get_option('tools')
  assert(not meson.is_cross_build(), 'gpushim\'s option tools cannot be used in a cross build.')
  cmake = find_program('cmake', version: '>=3.22')
  folder = meson.current_build_dir() / 'cmake'
  run_command(cmake, '-S', meson.current_source_dir(), '-B', folder, '-G', 'Ninja',
    '-DGPUSHIM_BUILD_SHARED=OFF', '-DCMAKE_INSTALL_PREFIX=' + get_option('prefix'),
    '-DCMAKE_INSTALL_BINDIR=' + get_option('bindir'), '-DCMAKE_INSTALL_LIBDIR=' + get_option('libdir'),
    check: true)
  custom_target('gpushim_tools', command: [cmake, '--build', folder], output: 'tools',
    build_always_stale: true, build_by_default: true, console: true)
  meson.add_install_script(cmake, '--install', folder)
endif
