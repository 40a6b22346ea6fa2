# shellcheck shell=bash
# The Debian mirror and keys, taken from this machine's apt settings.

# Debian's archive is the one that carries its name; failing that, mmdebstrap knows a default.
debian_mirror() {
  local mirror=${HIP_CTS_MIRROR:-}
  if [[ -z $mirror ]]; then
    # shellcheck disable=SC2016 # apt expands the field, not the shell
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Label: Debian' | head -n 1)
  fi
  if [[ -z $mirror ]]; then
    mirror=$(grep -m 1 -oE "https?://[a-z.]+/debian\b" "$(command -v mmdebstrap)" | head -n 1)
  fi
  [[ -n $mirror ]] || die "found no Debian mirror in apt's settings: name one in HIP_CTS_MIRROR"
  printf '%s\n' "${mirror%/}"
}

# A mirror may be a dated snapshot, or lie behind a proxy.
host_apt_options() {
  apt-config dump --no-empty Acquire::Check-Valid-Until Acquire::Check-Date \
    Acquire::http::Proxy Acquire::https::Proxy
}

debian_keyring=/usr/share/keyrings/debian-archive-keyring.gpg

need_mirror_tools() {
  if ! have mmdebstrap || [[ ! -e $debian_keyring ]]; then
    install_packages mmdebstrap debian-archive-keyring uidmap
  fi
}
