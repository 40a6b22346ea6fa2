#!/usr/bin/env bash
# Usage: package.sh BUILD_DIRECTORY [options of cmake]
# Uses the package as its receiver would: unpacked outside the checkout, with real tests.
set -euo pipefail
examples=$(cd "$(dirname "$0")/../../examples" && pwd)
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

cpack -G TGZ --config "$build/CPackConfig.cmake" -B packed
prefix="$scratch/an odd place"
mkdir "$prefix"
tar -xzf packed/*.tar.gz -C "$prefix" --strip-components=1
set -x

# That runtime cannot load kernels from there, and the tests must say why.
if compgen -G 'packed/*-rocm6.3.tar.gz'; then
  "$prefix/bin/hip-cts" run --arch gfx90a --out refused 'Unit_vectorAdd*' >refused.txt 2>&1 && exit 1
  grep 'path must have no space' refused.txt
  mv "$prefix" "$scratch/elsewhere"
  prefix=$scratch/elsewhere
fi
rm -r packed
export PATH=$prefix/bin:$PATH

# Nothing may lead back to where it was built.
[[ -z $(find "$prefix" -type l) ]]
if grep -rF "$build" "$prefix"/lib*/cmake || ldd "$prefix"/share/hip/catch_tests/bin/* | grep -F "$build"; then
  exit 1
fi

ctest --test-dir "$prefix/share/hip/catch_tests" -L smoke -R vectorAdd --no-tests=error

run() { hip-cts run --arch gfx90a "$@"; }
outcomes() { grep '^    {"name"' "$1/results.json" | sed 's/"seconds":[^,]*//'; }
run --out whole 'Unit_vectorAdd*'
for shard in 1 2; do run --shard "$shard/2" --out "shard$shard" 'Unit_vectorAdd*'; done
hip-cts merge --out merged shard1 shard2
[[ $(outcomes merged) == "$(outcomes whole)" ]]
hip-cts list --names 'Unit_vectorAdd*' >wanted.txt
hip-cts verify --must-pass wanted.txt merged

# Another project links the harness. A fault makes its test fail, and the failure becomes known.
# The fault is in multiplication, which clang 24 uses for x / 2 only when it optimises.
cmake -S "$examples/own_project" -B own -G Ninja "-DCMAKE_PREFIX_PATH=$prefix" \
  -DCMAKE_BUILD_TYPE=Release -DCMAKE_HIP_ARCHITECTURES=gfx90a "${@:2}"
cmake --build own
rm "$prefix"/share/hip/catch_tests/bin/*
cmake --install own --prefix "$prefix"
run --out sound
faulty=(--launcher 'env HIP_CTS_EMULATOR_FAULT=mul_f32_flushes_factors')
run --out failed "${faulty[@]}" && exit 1
hip-cts diff sound failed && exit 1
hip-cts defects failed >mine.toml
run --out known "${faulty[@]}" --known-defects mine.toml
grep -q '"status":"known-defect"' known/results.json
run --out fixed --known-defects mine.toml && exit 1
grep -q '"status":"unexpected-pass"' fixed/results.json
