#!/usr/bin/env bash
# The one entry point for working on MPI Lab. Each command first sets up whatever it lacks.
set -euo pipefail
export MPILAB_CALLER=$PWD
cd "$(dirname "${BASH_SOURCE[0]}")"
source tools/setup.sh

usage() {
  cat <<'END'
./x serve [--dev] [--port N]     build the lab and serve it on loopback
./x build [--dev]                the site in dist/; --dev builds quickly and runs slowly
./x run -n 4 FILES [-- ARGS]     run programs through the lab in a headless browser (./x run --help)
./x grade EXERCISE FOLDER        mark a class's submissions into a CSV (./x grade --help)
./x test                         linters, unit tests and browser tests
./x test [--dev] FILES           only these browser tests
./x lint [files|rust|js|python]  stray files, formatters, linters and type checkers
./x bench                        the benchmark table, beside native MPI
./x screenshots                  the manual's images, in docs/images/
./x package                      target/package/mpilab-site.zip
./x cargo ARGS                   Cargo, with the toolchain that the build uses
END
}

build() {
  need_node; need_rust; need_trunk; need_emscripten; need_python
  mkdir -p target
  (lock; node tools/build/main.mjs "$@" >&2) 9>target/site.lock
}

lint_rust() {
  need_rust
  cargo fmt --check
  cargo clippy --locked --all-targets -- -D warnings
  cargo clippy --locked --target wasm32-unknown-unknown -- -D warnings
}

lint_js() {
  need_node
  eslint --max-warnings 0 .
  for project in tools www; do tsc --project "$project"; done
}

lint_python() {
  need_python_linters
  ruff check .
  ruff format --check .
  if [[ -n $(find assets/guest tools -name '*.py') ]]; then mypy $(find assets/guest tools -name '*.py'); fi
}

# The root holds only what is named here, and no folder holds logs or leftovers.
lint_files() {
  local root='Cargo\.(lock|toml)|Trunk\.toml|LICENSE|(README|CHANGELOG)\.md|build\.rs|eslint\.config\.js|package(-lock)?\.json'
  root+='|pyproject\.toml|rustfmt\.toml|x|\.gitignore|\.npmrc|(\.ci|\.github|assets|docs|src|tests|tools|www)/.*'
  local stray
  stray=$(git ls-files | grep -Evx "$root"; git ls-files | grep -E '(\.(log|tmp|bak|orig|rej|swp|pyc|o|cpuprofile)|~)$') || true
  if [[ $stray ]]; then printf 'Stray files:\n%s\n' "$stray" >&2; return 1; fi
}

lint() {
  for language in ${*:-files rust js python}; do "lint_$language"; done
}

browser_tests() {
  local profile=()
  if [[ $1 == --dev ]]; then profile=(--dev); shift; fi
  build ${profile[@]+"${profile[@]}"}
  need_chromium; need_firefox; need_mpi
  node --test --test-concurrency=1 --test-reporter=spec "$@"
}

test_all() {
  lint files js python
  need_mpi
  build
  # Browser tests often wait, so Rust's checks run beside them on the time that they leave.
  nice -n 19 bash -c './x lint rust && ./x cargo test --locked' >target/rust-checks.txt 2>&1 &
  local rust=$! status=0
  browser_tests tests/browser/*.test.mjs || status=$?
  wait $rust || status=$?
  cat target/rust-checks.txt
  return $status
}

command=${1:-help}
shift || true
case $command in
  build) build "$@" ;;
  serve) if [[ " $* " == *" --dev "* ]]; then build --dev; else build; fi; exec node tools/serve.mjs "$@" ;;
  run) build --any; need_chromium; exec node tools/run/main.mjs "$@" ;;
  grade) build --any; need_chromium; exec node tools/grade/main.mjs "$@" ;;
  test) if (($#)); then browser_tests "$@"; else test_all; fi ;;
  lint) lint "$@" ;;
  bench) build; need_chromium; need_firefox; need_mpi; need_smpi; exec node tools/bench/main.mjs "$@" ;;
  screenshots) build --any; need_chromium; exec node tools/screenshots.mjs ;;
  package) build; exec node tools/package.mjs ;;
  cargo) need_rust; exec cargo "$@" ;;
  help | --help | -h) usage ;;
  *) usage >&2; exit 2 ;;
esac
