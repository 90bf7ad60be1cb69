# shellcheck shell=bash
# Installing what is missing and building: shared by bench/run.sh, tests/run.sh and .ci/run.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Each need is "probe:apt:dnf:brew". A probe is a command, or lib=NAME for a pkg-config module, or
# header=FILE, or lua=MODULE.
# An empty package name means that the system has no such package, or needs none.
# shellcheck disable=SC2034
PROGRAM_NEEDS=(
    "header=stdio.h:build-essential:gcc:"
    "make:make:make:"
    "cmake:cmake:cmake:cmake"
    "pkg-config:pkg-config:pkgconf-pkg-config:pkgconf"
    "lib=yaml-0.1:libyaml-dev:libyaml-devel:libyaml"
    "lib=jansson:libjansson-dev:jansson-devel:jansson"
    "lib=zlib:zlib1g-dev:zlib-devel:zlib"
    "lib=libzstd:libzstd-dev:libzstd-devel:zstd"
    "lib=expat:libexpat1-dev:expat-devel:expat"
    "lib=libpng:libpng-dev:libpng-devel:libpng"
    "header=csv.h:libcsv-dev:libcsv-devel:libcsv"
    "header=chipmunk/chipmunk.h:libchipmunk-dev::chipmunk-physics"
    "gnuplot:gnuplot-nox:gnuplot:gnuplot"
    "hyperfine:hyperfine:hyperfine:hyperfine"
    "header=valgrind/callgrind.h:valgrind:valgrind-devel:"
    "file:file:file:" # CPack needs it to make a .deb
)
# shellcheck disable=SC2034
TEST_NEEDS=(
    "lib=cmocka:libcmocka-dev:libcmocka-devel:cmocka"
    "lua5.4:lua5.4::"
    "luajit:luajit:luajit:luajit"
    "lua=dkjson:lua-dkjson:lua-dkjson:"
    "node:nodejs:nodejs:node"
    "parallel:parallel:parallel:parallel"
    "git:git:git:git"
    "python3:python3:python3:python"
    "ps:procps:procps-ng:"
)

# Homebrew's /opt/homebrew is not on the compiler's default path, so probes and CMake are told of it.
BREW_PREFIX=$(brew --prefix 2>/dev/null) || BREW_PREFIX=
if [ -n "$BREW_PREFIX" ]; then
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$BREW_PREFIX
fi

is_present() {
    case $1 in
    lib=*) pkg-config --exists "${1#lib=}" ;;
    lua=*) luajit -l "${1#lua=}" -e "" ;;
    header=*)
        echo "#include <${1#header=}>" |
            "${CC:-cc}" ${BREW_PREFIX:+"-I$BREW_PREFIX/include"} -E -x c -
        ;;
    *) command -v "$1" ;;
    esac >/dev/null 2>&1
}

# quietly LOG LABEL COMMAND...: keeps the command's output in LOG, which is shown only if it fails.
# Meanwhile a terminal shows the label and the latest line, on one line that it rewrites.
quietly() {
    local log=$1 label=$2 status=0
    shift 2
    if [ -t 2 ] && [ "${TERM:-dumb}" != dumb ]; then
        "$@" 2>&1 | tee "$log" | show_latest_line "$label" || status=$?
    else
        "$@" >"$log" 2>&1 || status=$?
    fi
    [ "$status" -ne 0 ] || return 0
    grep -Ev '^\[ *[0-9]+(%|/[0-9]+)\]' "$log" >&2
    return 2
}

show_latest_line() {
    local line columns
    columns=$(tput cols 2>/dev/tty) || columns=80
    while IFS= read -r line; do
        line="$1: ${line//[^[:print:]]/}"
        printf '\r\033[K%s' "${line:0:columns-1}"
    done >&2
    printf '\r\033[K' >&2
}

install_with_apt() {
    local -a as_root=()
    local log status=0
    if [ "$(id -u)" -ne 0 ]; then
        if ! is_present sudo; then
            echo "Some packages are missing. As root, run: apt-get install $*" >&2
            return 2
        fi
        as_root=(sudo)
    fi
    echo "Installing: $*" >&2
    log=$(mktemp)
    quietly "$log" Installing "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        sh -c 'apt-get update -q && apt-get install -y -q --no-install-recommends "$@"' \
        sh "$@" </dev/null || status=$?
    rm -f "$log"
    return "$status"
}

ask_to_run() {
    echo "Some packages are missing. Run this or its like, then try again: $1" >&2
    return 2
}

# Installs each missing need with apt. Without apt, prints the line to run and fails.
install_missing() {
    local need probe apt dnf brew
    local -a for_apt=() for_dnf=() for_brew=()
    for need in "$@"; do
        IFS=: read -r probe apt dnf brew <<<"$need"
        is_present "$probe" && continue
        for_apt+=("$apt")
        [ -z "$dnf" ] || for_dnf+=("$dnf")
        [ -z "$brew" ] || for_brew+=("$brew")
    done
    if is_present apt-get; then
        [ ${#for_apt[@]} -eq 0 ] || install_with_apt "${for_apt[@]}"
    elif [ -n "$BREW_PREFIX" ] || [ "$(uname)" = Darwin ]; then
        [ ${#for_brew[@]} -eq 0 ] || ask_to_run "brew install ${for_brew[*]}"
    else
        [ ${#for_dnf[@]} -eq 0 ] || ask_to_run "sudo dnf install ${for_dnf[*]}"
    fi
}

cores() {
    getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2
}

configure_and_build() {
    local directory=$1 target=$2
    shift 2
    if [ $# -gt 0 ] || [ ! -e "$directory/beltbench" ]; then
        cmake -S "$ROOT" -B "$directory" "$@" || return
    fi
    cmake --build "$directory" --target "$target" --parallel "$(cores)"
}

# build DIRECTORY TARGET [CMAKE OPTION...]: quiet unless it fails, so stdout stays the program's.
build() {
    [ -e "$1/beltbench" ] || echo "Building in $1" >&2
    mkdir -p "$1"
    quietly "$1/build.log" Building configure_and_build "$@"
}
