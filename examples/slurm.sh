#!/usr/bin/env bash
# Usage: slurm.sh SHARDS OUT [options of hip-cts run] [SPEC...]
# Runs the suite as a Slurm job array, then merges the shards in OUT/merged.
# hip-cts must be on PATH, and OUT visible, on every node. sbatch takes further options from its
# own variables: SBATCH_PARTITION=mi300 SBATCH_GPUS=1 slurm.sh 8 results --level full
set -euo pipefail

if [[ ${1:-} == --task ]]; then
  out=$2/shard$SLURM_ARRAY_TASK_ID
  shard=$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT
  # A task that Slurm starts again goes on where it was stopped.
  if ((${SLURM_RESTART_COUNT:-0})); then exec hip-cts run --out "$out" --resume; fi
  exec hip-cts run --out "$out" --shard "$shard" "${@:3}"
fi

if (($# < 2)) || [[ ! $1 =~ ^[1-9][0-9]*$ ]]; then
  echo "usage: slurm.sh SHARDS OUT [options of hip-cts run] [SPEC...]" >&2
  exit 2
fi
mkdir -p "$2"
out=$(realpath "$2")

# A shard with a failure exits with 1; the merged verdict is the one that counts.
sbatch --wait --job-name hip-cts --array "1-$1" --output "$out/shard%a.log" \
  "$(realpath "$0")" --task "$out" "${@:3}" || true

shards=()
for ((shard = 1; shard <= $1; ++shard)); do shards+=("$out/shard$shard"); done
hip-cts merge --out "$out/merged" "${shards[@]}"
