# shellcheck shell=bash
# What the build and the run of a reproducer say of its defect.

# outcome_of SOURCE SEVERITY STATUS LOG: prints shows, ABSENT or BROKEN.
# A status alone proves nothing: a program can also fail to load, or meet another defect at exit.
outcome_of() {
  local source=$1 severity=$2 status=$3 log=$4 killed=137
  if grep -q '^hip-cts emulator: .* is not modelled' "$log"; then
    echo BROKEN
  elif ((status == 0)) || grep -qx right "$log"; then
    echo ABSENT
  elif grep -qx WRONG "$log"; then
    echo shows
  elif ((status > 128 && status != killed)) &&
    { [[ $severity == crash ]] || grep -q '^// It crashes where' "$source"; }; then
    echo shows
  else
    echo BROKEN
  fi
}

# is_foretold_error SOURCE LOG: whether the compiler refused the program for the reason that it gives.
is_foretold_error() { grep -qFf <(sed -n 's,^// Error: ,,p' "$1") "$2"; }
