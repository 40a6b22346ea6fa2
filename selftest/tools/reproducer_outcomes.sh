#!/usr/bin/env bash
# A reproducer shows its defect only by saying so, or by a crash or an error that was foretold.
set -euo pipefail
# shellcheck source=tools/lib/reproducer.sh
source "$(dirname "$0")/../../tools/lib/reproducer.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

failed=0
while IFS='|' read -r expected severity status comment output; do
  echo "$comment" >"$scratch/source"
  echo "$output" >"$scratch/log"
  got=$(outcome_of "$scratch/source" "$severity" "$status" "$scratch/log")
  [[ $got != "$expected" ]] || continue
  echo "$severity, status $status, '$comment', '$output': expected $expected, got $got"
  failed=1
done <<'END'
shows|wrong-result|1||WRONG
shows|wrong-result|139||WRONG
shows|crash|139||
shows|crash|142||
shows|refusal|139|// It crashes where the pointer is not checked.|
ABSENT|wrong-result|0||right
ABSENT|crash|0||
ABSENT|crash|139||right
BROKEN|wrong-result|139||
BROKEN|wrong-result|1||
BROKEN|crash|77||set-up failed with 1: hipMalloc(&memory, 64)
BROKEN|crash|127||error while loading shared libraries
BROKEN|crash|137||
BROKEN|crash|134||hip-cts emulator: an instruction is not modelled in kernel run()
END

while IFS='|' read -r expected comment output; do
  echo "$comment" >"$scratch/source"
  echo "$output" >"$scratch/log"
  got=$(is_foretold_error "$scratch/source" "$scratch/log" && echo shows || echo BROKEN)
  [[ $got != "$expected" ]] || continue
  echo "'$comment', '$output': expected $expected, got $got"
  failed=1
done <<'END'
shows|// Error: unknown type name 'a'|a.h:1:1: error: unknown type name 'a'
BROKEN|// Error: unknown type name 'a'|fatal error: 'hip/hip_runtime.h' file not found
BROKEN||a.h:1:1: error: unknown type name 'a'
END
exit $failed
