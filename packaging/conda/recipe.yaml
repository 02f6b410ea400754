# For rattler-build. It builds the checkout that it is in.
package:
  name: gpushim
  version: 0.1.0

source:
  path: ../..

build:
  number: 0
  skip: not linux
  script:
    env:
      OPTIONS: ${{ env.get("GPUSHIM_CMAKE_OPTIONS", default="") }}
    content:
      - cmake -B build -G Ninja $CMAKE_ARGS -DCMAKE_INSTALL_PREFIX="$PREFIX" -DCMAKE_INSTALL_LIBDIR=lib $OPTIONS
      - cmake --build build --parallel "$CPU_COUNT"
      - cmake --install build

requirements:
  build:
    - ${{ compiler("c") }}
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.22
    - ninja

tests:
  - package_contents:
      bin: [gpushim]
      include: [gpushim/cuda.h, gpushim/compute.hpp]
      files: [lib/cmake/gpushim/gpushimConfig.cmake, lib/pkgconfig/gpushim-cuda.pc]
  - script:
      - gpushim info
      - gpushim sdk

about:
  summary: Lazy bindings for CUDA, OpenCL, HIP and any other C library
  license: MIT
  license_file: LICENSE
