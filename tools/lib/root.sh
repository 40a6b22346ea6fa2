# shellcheck shell=bash disable=SC2154 # common.sh sets checkout and cache
# A Debian root with ROCm in the user's cache, and commands run inside it.

# shellcheck source=tools/lib/mirror.sh
source "$checkout/tools/lib/mirror.sh"

root_packages() {
  grep -hv '^#' "$checkout/tools/packages/build.txt" "$checkout/tools/packages/$1.txt" | xargs
}

# Only ROCm comes from experimental: as the default release it does not resolve.
experimental_pins='Package: src:rocm-* src:rocr-* src:rocrand src:hiprand src:rocprofiler-register
Pin: release a=experimental
Pin-Priority: 900'

# clang-tidy must be of the HIP compiler's version to read its headers.
# shellcheck disable=SC2016 # expanded inside the root
install_clang_tidy='apt-get install -y clang-tidy-$("$(hipconfig --hipclangpath)/clang" -dumpversion | cut -d. -f1)'

# Unpacks into a side directory and renames it, so that an interrupted run leaves no half root.
create_root() {
  local toolchain=$1 root=$2 mirror option
  local sources=() options=()
  need_mirror_tools
  mirror=$(debian_mirror)
  sources=("deb [signed-by=$debian_keyring] $mirror sid main")
  if [[ $toolchain == experimental ]]; then
    sources+=("deb [signed-by=$debian_keyring] $mirror experimental main")
    options+=("--setup-hook=echo '$experimental_pins' >\"\$1/etc/apt/preferences.d/rocm\"")
    options+=("--customize-hook=chroot \"\$1\" sh -c '$install_clang_tidy'")
  fi
  while read -r option; do options+=("--aptopt=$option"); done < <(host_apt_options)

  say "making the '$toolchain' toolchain in $root (about 3 GB), with: $(root_packages "$toolchain")"
  rm -rf "$root.partial"
  mkdir -p "$root.partial"
  # Through tar, the files belong to the caller, who can then delete them without root.
  mmdebstrap --variant=apt --format=tar --include="$(root_packages "$toolchain")" \
    --dpkgopt=force-unsafe-io "${options[@]}" sid - "${sources[@]}" |
    tar -x -C "$root.partial" --exclude='./dev/*' --no-same-owner ||
    die "could not make the '$toolchain' toolchain from $mirror; HIP_CTS_MIRROR names another mirror"
  root_packages "$toolchain" >"$root.partial/.packages"
  rm -rf "$root"
  mv "$root.partial" "$root"
}

ensure_root() {
  local toolchain=$1 root=$cache/roots/$1
  have bwrap || install_packages bubblewrap
  mkdir -p "$cache/roots"
  (
    flock 9
    if [[ ! -e $root/.packages || $(<"$root/.packages") != "$(root_packages "$toolchain")" ]]; then
      create_root "$toolchain" "$root"
    fi
  ) 9>"$root.lock"
}

# The root supplies the system directories; all others are this machine's, at their usual paths.
exec_in_root() {
  local root=$cache/roots/$1 path
  local mounts=()
  shift
  for path in /*; do
    case $path in
      /usr | /etc | /bin | /sbin | /lib | /lib32 | /lib64 | /libx32 | /dev) ;;
      *) [[ ! -d $path ]] || mounts+=(--bind-try "$path" "$path") ;;
    esac
  done
  for path in bin sbin lib lib64; do mounts+=(--symlink "usr/$path" "/$path"); done
  mounts+=(--ro-bind "$root/usr" /usr --ro-bind "$root/etc" /etc --dev-bind /dev /dev)
  for path in /etc/passwd /etc/group; do mounts+=(--ro-bind "$path" "$path"); done
  for path in "$checkout" "$PWD"; do
    [[ $path != /usr/local/* && $path != /usr/src/* ]] || mounts+=(--tmpfs "$(cut -d/ -f1-3 <<<"$path")")
  done
  for path in "$checkout" "$PWD"; do
    [[ $path != /usr/local/* && $path != /usr/src/* ]] || mounts+=(--bind "$path" "$path")
  done
  bwrap "${mounts[@]}" /usr/bin/true ||
    die "bwrap cannot make a namespace here. Allow it (docs/building.md), or install ROCm" \
      "and use --toolchain system"
  exec bwrap "${mounts[@]}" --chdir "$PWD" --die-with-parent --unsetenv ROCM_PATH \
    --unsetenv HIP_PATH --setenv PATH "/usr/bin:/usr/sbin:$PATH" -- "$@"
}
