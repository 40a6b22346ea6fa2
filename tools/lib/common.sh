# shellcheck shell=bash
# What every script in tools/ needs: where things are, and which toolchain is meant.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
cache=${HIP_CTS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/hip-cts}
export checkout cache

say() { printf 'hip-cts: %s\n' "$*" >&2; }

die() {
  say "$@"
  exit 2
}

have() { command -v "$1" >/dev/null 2>&1; }

# Prints the prefix of the installed ROCm, and fails where there is none.
installed_rocm() {
  if [[ -n ${ROCM_PATH:-} ]]; then
    printf '%s\n' "$ROCM_PATH"
  elif have hipconfig; then
    hipconfig --rocmpath
  elif [[ -x /opt/rocm/bin/hipconfig ]]; then
    /opt/rocm/bin/hipconfig --rocmpath
  else
    return 1
  fi
}

default_toolchain() {
  if [[ -n ${HIP_CTS_TOOLCHAIN:-} ]]; then
    printf '%s\n' "$HIP_CTS_TOOLCHAIN"
  elif [[ ! -e /dev/kfd && -e /dev/nvidiactl ]]; then
    echo cuda
  elif installed_rocm >/dev/null; then
    echo system
  else
    echo experimental
  fi
}

check_toolchain() {
  case $1 in
    system | experimental | sid | cuda) ;;
    *) die "unknown toolchain '$1': choose system, experimental, sid or cuda" ;;
  esac
}

# Installs the named packages on this machine, saying so first.
install_packages() {
  local become=()
  have apt-get || die "this needs Debian or Ubuntu. Elsewhere install ROCm 6.3 or later and the" \
    "libraries in docs/building.md, then use --toolchain system"
  if ((EUID != 0)); then
    have sudo || die "as root, run: apt-get install $*"
    become=(sudo)
  fi
  say "installing on this machine: $*"
  "${become[@]}" apt-get update -qq >&2 || say "some package lists could not be updated"
  "${become[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "$@" >&2 || die "could not install: $*"
}

# Prints the comment that heads the calling script.
usage() {
  sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
  exit 0
}
