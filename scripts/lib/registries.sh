# shellcheck shell=bash
# shellcheck disable=SC2154 # common.sh sets $root, $cache, $sdks and $venv.
# Shared by the scripts: reaching the registries that the SDKs come from.

find_micromamba() {
  micromamba=$(command -v micromamba) && return
  micromamba=$cache/micromamba/bin/micromamba
  # micromamba has its own list of certificate authorities. Make it trust the machine's instead.
  export MAMBA_SSL_VERIFY=${MAMBA_SSL_VERIFY:-${SSL_CERT_FILE:-/etc/ssl/certs/ca-certificates.crt}}
  [[ -x $micromamba ]] && return
  echo "installing micromamba into $cache/micromamba"
  install_python_packages py-rattler==0.30.0 &&
    "$venv/bin/python" "$root/scripts/lib/install_micromamba.py" "$cache/micromamba"
}

debian_mirror() {
  # shellcheck disable=SC2016 # apt expands this format, not the shell.
  apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1
}

# private_apt SUITE[,SUITE] FOLDER: sets $apt_options, with which apt sees only these suites.
# apt gets its own lists and status file, so that the system's apt never sees the other suite.
private_apt() {
  local suite mirror=${GPUSHIM_DEBIAN_MIRROR:-$(debian_mirror)}
  if [[ -z $mirror ]]; then refresh_apt && mirror=$(debian_mirror); fi
  if [[ -z $mirror ]]; then
    say "apt has no Debian source here; set GPUSHIM_DEBIAN_MIRROR to a Debian mirror's address"
    return 1
  fi
  install_packages debian-archive-keyring || return
  mkdir -p "$2"/{lists/partial,archives/partial,none} && : >"$2/status"
  for suite in ${1//,/ }; do
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
  done >"$2/sources.list"
  apt_options=(-o Dir::Etc::sourcelist="$2/sources.list" -o Dir::Etc::sourceparts="$2/none"
    -o Dir::State::Lists="$2/lists" -o Dir::State::status="$2/status" -o Dir::Cache="$2"
    -o APT::Sandbox::User=root)
  # By default apt only warns of a mirror that does not answer, and its suites then look empty.
  apt-get "${apt_options[@]}" -o APT::Update::Error-Mode=any update -qq
}

# debian_versions PACKAGE: prints each version that private_apt's suites have, with its suite.
debian_versions() {
  apt-cache "${apt_options[@]}" madison "$1" |
    awk -v package="$1" '$1 == package { sub("/.*", "", $6); print $3, $6 }'
}

# newest_matching PATTERN FILE: prints the newest of debian_versions' lines whose version matches.
newest_matching() {
  local version suite
  while read -r version suite; do
    # shellcheck disable=SC2053 # The pin is a pattern.
    if [[ ${version#*:} == $1 ]]; then echo "$version $suite"; fi
  done <"$2" | sort --version-sort | tail -n 1
}

# why_not_exact SDK: prints why the cache has a stand-in for the SDK, or why it is gone.
# Fails if neither is so.
why_not_exact() {
  grep -sh . "$sdks/$1/.stand-in" || grep -sh . "$sdks/$1.gone"
}

# versions_of SOURCE PACKAGE FOLDER: prints each version that a source of sdks.txt has.
versions_of() {
  case $1 in
    conda*)
      find_micromamba >&2 &&
        "$micromamba" search --json --root-prefix "$cache/conda" --override-channels \
          --channel conda-forge "$2" | sed -n 's/^ *"version": "\(.*\)".*/\1/p'
      ;;
    pypi*)
      install_python_packages pip >&2 &&
        "$venv/bin/pip" index versions --disable-pip-version-check --only-binary :all: \
          --python-version 3.11 --platform manylinux_2_28_x86_64 --platform manylinux2014_x86_64 \
          "$2" | sed -n 's/^Available versions: //p' | tr -s ', ' '\n'
      ;;
    debian*)
      private_apt "${1#*:}" "$3/${1#*:}" &&
        debian_versions "$2" | sed 's/^[0-9]*://; s/[-+~ ].*//'
      ;;
  esac
}
