# shellcheck shell=bash
# scripts/regenerate --check: whether the registries have a newer SDK than each binding's.
# shellcheck source=scripts/lib/registries.sh
source "$(dirname "${BASH_SOURCE[0]}")/registries.sh"

# check_sdk SDK MAJOR FOLDER: prints a line for the SDK. MAJOR is "any" or "same".
# Returns 1 if a package has a newer version, and 2 if a registry did not answer.
check_sdk() {
  local name source pins pin package pinned newest newer=()
  while read -r -u 4 name source pins; do
    [[ $name == "$1" ]] || continue
    read -r -a pins <<<"$pins"
    for pin in "${pins[@]}"; do
      package=${pin%%=*} pinned=${pin##*=} pinned=${pinned%\*}
      if ! versions_of "$source" "$package" "$3" >"$3/versions" 2>"$3/log" || [[ ! -s $3/versions ]]; then
        echo "$1: unknown, because $source gave no version of $package" && tail -n 3 "$3/log" >&2
        return 2
      fi
      newest=$(awk -F . -v major="${pinned%%.*}" -v wanted="$2" 'wanted == "any" || $1 == major' \
        "$3/versions" | sort --version-sort - <(echo "$pinned") | tail -n 1)
      [[ $newest == "$pinned" ]] || newer+=("$package $pinned to $newest")
    done
  done 4< <(rows sdks.txt)
  if ((${#newer[@]} == 0)); then echo "$1: current" && return; fi
  echo "$1: newer packages are out" && printf '  %s\n' "${newer[@]}"
  return 1
}

# check_pins FOLDER API...
# An API's last binding is compared with every major, and its other bindings with their own.
check_pins() {
  local sdk major status=0
  while read -r -u 3 sdk major; do
    check_sdk "$sdk" "$major" "$1" || status=$(($? > status ? $? : status))
  done 3< <(rows bindings.txt | awk -v apis=" ${*:2} " '
    index(apis, " " $2 " ") { major[$3] = "same"; last[$2] = $3 }
    END { for (api in last) major[last[api]] = "any"; for (sdk in major) print sdk, major[sdk] }' | sort)
  return "$status"
}
