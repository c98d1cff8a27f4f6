# shellcheck shell=bash
# Finds or installs the tools that ./x needs: the machine's own where they serve, else pinned ones in the cache.

export MPILAB_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/mpilab
mkdir -p "$MPILAB_CACHE"

RUST_VERSION=1.96.0
TRUNK_VERSION=0.21.14
BINARYEN_VERSION=121
EMSCRIPTEN_VERSION=4.0.9
NODE_VERSION=22
PYTHON_LINTERS=(ruff==0.17.8 mypy==2.5.0)

say() { echo "x: $*" >&2; }
fail() { say "$@"; exit 1; }
has() { command -v "$1" >/dev/null; }
# Waits for the file that descriptor 9 has open. macOS lacks flock.
lock() { if has flock; then flock 9; fi; }
use() { PATH=$1:$PATH; }

# `once NAME KEY COMMAND...` runs the command unless it has succeeded with this key.
# The lock lets several checkouts share the cache.
once() {
  local stamp=$MPILAB_CACHE/$1.stamp name=$1 key=$2
  shift 2
  is_done() { [[ -f $stamp && $(<"$stamp") == "$key" ]]; }
  is_done || (
    lock
    is_done && exit
    say "setting up $name"
    "$@" >&2 && echo "$key" >"$stamp"
  ) 9>"$MPILAB_CACHE/$name.lock"
}

create_environment() {
  local prefix=$MPILAB_CACHE/$1 conda
  shift
  conda=$(command -v micromamba || command -v mamba || command -v conda) || return
  rm -rf "$prefix"
  "$conda" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
}

# `from_conda NAME PACKAGES...` gives each tool an environment of its own, because their pins conflict.
from_conda() { once "$1" "${*:2}" create_environment "$@"; }

from_apt() {
  [[ $(id -u) == 0 ]] && has apt-get || return
  say "installing $*"
  { apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@"; } >&2
}

missing() { fail "$1 is missing: $2, or install micromamba so that ./x can fetch it"; }

need_rust() {
  if [[ ! -f $MPILAB_CACHE/rust.stamp ]] && has rustup && once rustup $RUST_VERSION rustup toolchain install \
    $RUST_VERSION --no-self-update --profile minimal -c clippy -c rustfmt -t wasm32-unknown-unknown 2>/dev/null; then
    export RUSTUP_TOOLCHAIN=$RUST_VERSION
  else
    from_conda rust rust=$RUST_VERSION rust-std-wasm32-unknown-unknown=$RUST_VERSION || missing Rust "install rustup"
    use "$MPILAB_CACHE/rust/bin"
  fi
  has cc || from_apt build-essential || fail "Rust needs a C compiler for linking: install gcc or clang"
}

need_trunk() {
  local bindgen
  if [[ $(trunk --version 2>/dev/null) != "trunk $TRUNK_VERSION" ]]; then
    from_conda trunk trunk=$TRUNK_VERSION || once trunk $TRUNK_VERSION \
      cargo install --locked --root "$MPILAB_CACHE/trunk" trunk@$TRUNK_VERSION || missing Trunk "install $TRUNK_VERSION"
    use "$MPILAB_CACHE/trunk/bin"
  fi
  if [[ $(wasm-opt --version 2>/dev/null) != "wasm-opt version $BINARYEN_VERSION"* ]]; then
    from_conda binaryen binaryen=$BINARYEN_VERSION || missing wasm-opt "install Binaryen $BINARYEN_VERSION"
    use "$MPILAB_CACHE/binaryen/bin"
  fi
  bindgen=$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)
  once wasm-bindgen "$bindgen" cargo install --locked --root "$MPILAB_CACHE/wasm-bindgen" --bin wasm-bindgen \
    "wasm-bindgen-cli@$bindgen" ||
    fail "wasm-bindgen-cli $bindgen did not build: see the messages above"
  use "$MPILAB_CACHE/wasm-bindgen/bin"
}

install_node_modules() {
  mkdir -p "$1" && cp package.json .npmrc "$1" || return
  if [[ -f package-lock.json ]]; then cp package-lock.json "$1"; fi
  npm install --prefix "$1" --silent --ignore-scripts && cp "$1/package-lock.json" .
}

need_node() {
  local name
  if ! node -e 'const [major, minor] = process.versions.node.split(".").map(Number);
                process.exit(major * 100 + minor >= 2019 ? 0 : 1)' 2>/dev/null || ! has npm; then
    from_conda node nodejs=$NODE_VERSION || missing Node "install Node 20.19 or later"
    use "$MPILAB_CACHE/node/bin"
  fi
  name=npm-$(cksum <package.json | cut -d' ' -f1)
  once "$name" installed install_node_modules "$MPILAB_CACHE/$name" || fail "npm could not install package.json"
  if [[ $(readlink node_modules) != "$MPILAB_CACHE/$name/node_modules" ]]; then
    rm -rf node_modules
    ln -s "$MPILAB_CACHE/$name/node_modules" node_modules
  fi
  use "$PWD/node_modules/.bin"
}

# Emscripten gives the guests' C and C++ libraries, and the native clang that builds the lab's additions to them.
need_emscripten() {
  local name
  from_conda emscripten emscripten=$EMSCRIPTEN_VERSION ||
    fail "Emscripten comes from conda-forge: install micromamba, mamba or conda"
  name=libraries-$EMSCRIPTEN_VERSION-$(cat tools/guest_libraries.sh assets/guest/libc/include/stdarg.h | cksum | cut -d' ' -f1)
  export MPILAB_LLVM=$MPILAB_CACHE/emscripten/bin
  export MPILAB_EMSCRIPTEN=$MPILAB_CACHE/emscripten/lib/emscripten-$EMSCRIPTEN_VERSION
  export MPILAB_SYSROOT=$MPILAB_CACHE/$name/sysroot
  once "$name" built tools/guest_libraries.sh "$MPILAB_CACHE/$name" ||
    fail "the guests' libraries did not build: see the messages above"
}

download_python_releases() {
  local pip=("$MPILAB_PYTHON/pip" download --quiet --no-deps --require-hashes --dest "$1")
  "${pip[@]}" --only-binary=:all: --platform pyemscripten_2026_0_wasm32 -r <(grep ^numpy "$2") &&
    "${pip[@]}" --no-binary=:all: --no-build-isolation -r <(grep ^mpi4py "$2")
}

# The guests' version of Python, for its headers and bytecode, and a Node that is new enough to start Pyodide.
need_python() {
  local releases=tools/build/python/releases.txt name
  from_conda python python=3.14.8 cython=3.1.3 nodejs=24 pip setuptools ||
    fail "Python 3.14 comes from conda-forge: install micromamba, mamba or conda"
  name=python-releases-$(cksum <$releases | cut -d' ' -f1)
  export MPILAB_PYTHON=$MPILAB_CACHE/python/bin MPILAB_PYTHON_RELEASES=$MPILAB_CACHE/$name
  once "$name" downloaded download_python_releases "$MPILAB_PYTHON_RELEASES" $releases ||
    fail "pip could not download the releases in $releases"
}

first_of() {
  local name
  for name; do command -v "$name" && return; done
}

need_chromium() {
  local names=(chromium chromium-browser google-chrome "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome")
  CHROMIUM=${CHROMIUM:-$(first_of "${names[@]}" || { from_apt chromium && first_of chromium; })} ||
    fail "Chromium is missing: install it or Chrome, or name the program in CHROMIUM"
  export CHROMIUM
}

# The postMessage transport needs JSPI, which came with Firefox 153.
need_firefox() {
  if [[ -z ${FIREFOX:-} ]]; then
    if FIREFOX=$(first_of firefox) && (($("$FIREFOX" --version | tr -dc '0-9.' | cut -d. -f1) >= 153)); then :; else
      from_conda firefox firefox=157.0 || missing Firefox "name version 153 or later in FIREFOX"
      FIREFOX=$MPILAB_CACHE/firefox/bin/firefox
    fi
  fi
  export FIREFOX
}

# Sets MPICH_MPICC, OPENMPI_MPIRUN and so on. Debian's packages stand side by side through a suffix.
need_mpi() {
  local mpi tool prefix suffix
  has unzip || from_apt unzip || true
  has mpicc.mpich && has mpicc.openmpi && has make ||
    from_apt mpich libmpich-dev openmpi-bin libopenmpi-dev python3-mpi4py python3-numpy g++ make || true
  for mpi in mpich openmpi; do
    prefix='' suffix=.$mpi
    if ! has "mpicc.$mpi"; then
      from_conda "$mpi" "$mpi" "$mpi-mpicc" "$mpi-mpicxx" mpi4py numpy || missing "$mpi" "install Debian's $mpi"
      prefix=$MPILAB_CACHE/$mpi/bin/ suffix=''
      PATH=$PATH:$prefix
    fi
    for tool in mpicc mpicxx mpirun; do
      export "$(echo "${mpi}_$tool" | tr '[:lower:]' '[:upper:]')=$prefix$tool$suffix"
    done
  done
  export OPENMPI_PYTHON=${prefix:-/usr/bin/}python3
}

# Sets SMPICC and SMPIRUN, for the benchmark of the simulated cluster. Its other parts run without them.
need_smpi() {
  has smpicc || from_apt libsimgrid-dev || say "SimGrid's SMPI is missing, and the benchmark's cluster parts need it: install Debian's libsimgrid-dev"
  export SMPICC=smpicc SMPIRUN=smpirun
}

install_python_linters() {
  { python3 -m venv --clear "$MPILAB_CACHE/linters" || "$MPILAB_LLVM/python3" -m venv --clear "$MPILAB_CACHE/linters"; } &&
    "$MPILAB_CACHE/linters/bin/pip" install --quiet "$@"
}

need_python_linters() {
  need_emscripten
  once linters "${PYTHON_LINTERS[*]}" install_python_linters "${PYTHON_LINTERS[@]}" ||
    fail "pip could not install ${PYTHON_LINTERS[*]}"
  use "$MPILAB_CACHE/linters/bin"
}
