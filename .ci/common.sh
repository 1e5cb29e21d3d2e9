# What .ci/run and .ci/full share. They source it from the root of the repository.

tools="$PWD/.tools"
# What comes last brings its own Python or Perl, which must not take the place of the machine's.
export PATH="$tools/lua/bin:$tools/node_modules/.bin:$PATH:$tools/lint/bin:$tools/parallel/bin"

# Runs a command under a heading that says how many seconds have passed.
step() {
  printf '\n== [%d s] %s\n' "$SECONDS" "$*"
  "$@"
}

# Runs .ci/NAME_checks.py on the program that `cargo test` built. Each says what it skips if ../shared is missing.
run_checks() {
  local name="$1"
  shift
  step python3 -B ".ci/${name}_checks.py" target/debug/zaroff ../shared "$@"
}

report_success() {
  printf '\n== [%d s] %s passed\n' "$SECONDS" "$1"
  if [ ! -d ../shared ]; then
    echo "../shared is missing, so the checks that need its packs and levels did not run; see SKIPPED above"
  fi
}
