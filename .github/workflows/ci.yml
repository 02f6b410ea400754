name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container:
      image: debian:12
      # gdb, strace and ThreadSanitizer need system calls that a container is normally denied.
      options: --cap-add SYS_PTRACE --security-opt seccomp=unconfined
    steps:
      # Without git, the next step makes no repository, and the scripts list their files with git.
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: .ci/run

  portable:
    strategy:
      fail-fast: false
      matrix:
        # CMake chooses MSVC on the first, and Apple's clang on the second.
        os: [windows-2022, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: cmake -S tests/portable -B build -DCMAKE_BUILD_TYPE=Release
      - run: cmake --build build --config Release --parallel 4
      - run: ctest --test-dir build --build-config Release --output-on-failure --no-tests=error
