# What the scripts of this folder share. They source it from the root of the repository.

tools="$PWD/.tools"
# What comes last brings its own Python or Perl, which must not take the place of the machine's.
export PATH="$tools/lua/bin:$tools/node_modules/.bin:$PATH:$tools/lint/bin:$tools/parallel/bin"

# Runs a command under a heading that says how many seconds have passed.
step() {
  printf '\n== [%d s] %s\n' "$SECONDS" "$*"
  "$@"
}

# Installs programs from conda-forge into a folder of .tools, unless all of them are there.
install_from_conda() {
  local prefix="$tools/$1"
  shift
  for program in "$@"; do
    if [ ! -x "$prefix/bin/$program" ]; then
      step micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge "$@"
      return
    fi
  done
}

# Installs those of some packages of Debian's that are missing.
install_from_debian() {
  if ! dpkg --status "$@" >/dev/null 2>&1; then
    step apt-get update --quiet=2
    step apt-get install --quiet=2 --no-install-recommends "$@" >/dev/null
  fi
}

# npm takes away what it is not asked for, so the JavaScript tools come along with stylua.
install_lua_linters() {
  install_from_conda lua selene lua-language-server
  local modules="$tools/node_modules"
  if [ ! -x "$modules/.bin/stylua" ] || [ ! -x "$modules/.bin/eslint" ] || [ ! -d "$modules/gltf-validator" ]; then
    step npm install --silent --no-save --prefix "$tools" @johnnymorganz/stylua-bin@2 eslint@9 @eslint/js@9 gltf-validator
  fi
}

# Takes a folder and a file of settings. Some versions of lua-language-server exit with 0 whatever they find, so its
# verdict is read as well.
check_lua_types() {
  step lua-language-server --check "$1" --configpath "$(realpath "$2")" --checklevel Warning --logpath "$tools/log" |
    tr '\r' '\n' | grep -av '^[ >=]*[0-9/]* *$' | tee "$tools/verdict"
  grep -q 'no problems found' "$tools/verdict"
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
