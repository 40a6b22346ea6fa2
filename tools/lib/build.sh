# shellcheck shell=bash disable=SC2154 # common.sh sets checkout and cache
# Configuring and building with a preset, for the scripts that do so.

# Starts the calling script again inside toolchain $1 with the other arguments, unless it is there.
enter_toolchain() {
  local toolchain=$1
  shift
  [[ ${HIP_CTS_INSIDE:-} == "$toolchain" ]] ||
    exec "$checkout/tools/env" --toolchain "$toolchain" "$checkout/tools/${0##*/}" "$@"
}

# configure TOOLCHAIN DIRECTORY [CMake options]: quiet unless it fails.
configure() {
  local toolchain=$1 directory=$2 program
  shift 2
  for program in cmake ninja; do
    have "$program" || die "$program is not installed; docs/building.md lists what is needed"
  done
  say "configuring ${directory#"$checkout"/}"
  mkdir -p "$directory"
  cmake -S "$checkout" --preset "$toolchain" -B "$directory" "$@" >"$directory/configure.log" 2>&1 || {
    cat "$directory/configure.log" >&2
    die "could not configure; docs/building.md lists what is needed"
  }
}

# build DIRECTORY TARGET...
build() {
  local directory=$1
  shift
  say "building $*"
  cmake --build "$directory" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "$@" >&2 ||
    die "the build failed"
}
