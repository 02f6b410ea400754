# shellcheck shell=bash
# Shared by the scripts: where things are, and installing packages.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${GPUSHIM_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/gpushim}
sdks=$cache/sdks
export root sdks

say() { printf '%s: %s\n' "${0##*/}" "$*" >&2; }

die() {
  say "$@"
  exit 1
}

# Prints a table of scripts/ without its comments and blank lines.
rows() { grep -E '^\s*[^#[:space:]]' "$root/scripts/$1"; }

is_installed() { [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]; }

as_root() {
  if ((EUID == 0)); then "$@"; else sudo "$@"; fi
}

refresh_apt() {
  [[ -z ${apt_is_fresh:-} ]] || return 0
  command -v apt-get >/dev/null || die "this script needs apt; docs/testing.md lists what to install"
  as_root apt-get update -qq
  apt_is_fresh=1
}

install_packages() {
  local package missing=()
  for package; do is_installed "$package" || missing+=("$package"); done
  ((${#missing[@]})) || return 0
  say "installing with apt: ${missing[*]}"
  refresh_apt
  as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
}

# Sets $llvm to 19, the version that the project is checked with, or to the nearest that apt has.
choose_llvm() {
  for llvm in 19 20 18 21 17 16 15 14; do
    is_installed "libclang-$llvm-dev" && return
    refresh_apt
    apt-cache show "libclang-$llvm-dev" >/dev/null 2>&1 && return
  done
  die "apt offers no libclang from 14 to 21"
}

# Sets $other_llvm to the oldest version that apt has, from 14 up, other than $llvm.
choose_other_llvm() {
  for other_llvm in 14 15 16 17 18 19 20 21; do
    [[ $other_llvm != "$llvm" ]] && apt-cache show "libclang-$other_llvm-dev" >/dev/null 2>&1 && return
  done
  other_llvm=$llvm
}

install_generator_packages() {
  choose_llvm
  install_packages g++ cmake ninja-build "libclang-$llvm-dev" \
    libcli11-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev
}

# configure PRESET [CMAKE_OPTION...]
# Configures build/PRESET as CMakePresets.json says, with the LLVM that choose_llvm chose.
configure() {
  cmake -S "$root" --preset "$1" --log-level=WARNING -DLibClang_ROOT="/usr/lib/llvm-$llvm" "${@:2}"
}

# Sets $generator to an up-to-date gpushim-gen, or to the one that GPUSHIM_GEN names.
build_generator() {
  export generator=${GPUSHIM_GEN:-$root/build/generator/bin/gpushim-gen}
  [[ -z ${GPUSHIM_GEN:-} ]] || return 0
  install_generator_packages
  configure generator
  cmake --build "$root/build/generator" --target gpushim-gen
}

# Installs PyPI packages into a private environment, $venv.
install_python_packages() {
  venv=$cache/venv
  install_packages python3-venv ca-certificates || return
  [[ -x $venv/bin/pip ]] || /usr/bin/python3 -m venv "$venv" || return
  "$venv/bin/pip" install --quiet --disable-pip-version-check "$@"
}

# install_conda_tool NAME=VERSION
# Installs a program from conda-forge into a private environment of its own, $conda_tool.
# shellcheck disable=SC2154 # find_micromamba sets $micromamba.
install_conda_tool() {
  conda_tool=$cache/tools/${1/=/-}
  [[ ! -f $conda_tool/.complete ]] || return 0
  # shellcheck source=/dev/null # Checked by itself.
  source "$root/scripts/lib/registries.sh"
  say "installing $1 into $conda_tool"
  rm -rf "$conda_tool" && find_micromamba &&
    "$micromamba" create --yes --quiet --root-prefix "$cache/conda" --prefix "$conda_tool" \
      --override-channels --channel conda-forge "$1" && touch "$conda_tool/.complete"
}
