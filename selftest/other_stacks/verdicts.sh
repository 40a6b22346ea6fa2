#!/usr/bin/env bash
# Usage: verdicts.sh BUILD_DIRECTORY STAND_IN
# Real tests and the real catalogue, under stand-ins for stacks that the catalogue has not seen.
set -euo pipefail
hip_cts=$1/bin/hip-cts stand_in=$2
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
printf 'format = 2\n[[defect]]\nid = "register-twice"\nretired = "patched"\n' >retired.toml

# expect TRAITS STATUS TEXT [OPTION...]
expect() {
  local status=0
  HIP_CTS_STAND_IN=$1 "$hip_cts" run --machine default --out "$1" "${@:4}" 'Unit_hipHostRegister_bad*' \
    --launcher "sh -c 'LD_PRELOAD=\$LD_PRELOAD:$stand_in exec \"\$@\"' -" >log || status=$?
  [[ $status == "$2" ]] && grep -qF "$3" log && return
  cat log
  echo "$1: wanted status $2 and '$3'"
  exit 1
}

expect as-it-is 0 'PASS: 1 known-defect'
expect newer 0 'has not seen this stack'
grep -q 'has not seen this stack (.*hip 7.10.0' log
grep -q 'register-twice: .*last seen in hip 7.2' log
"$hip_cts" diff as-it-is newer | grep -q '^0 regressions, 0 fixed'
expect newer,patched 0 'Known defects not seen here: register-twice'
expect patched 0 'PASS: 1 pass' --known-defects retired.toml
expect as-it-is 1 'FAIL: 1 fail' --known-defects retired.toml
expect newer,broken 1 'hipHostRegister(nullptr'
