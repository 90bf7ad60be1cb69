# shellcheck shell=bash
# For tests of the built program. A test file sources this, defines functions named test_*, and ends
# with run_tests. Each function runs in an empty directory of its own, and stops at its first failure.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
: "${BELTBENCH:=$ROOT/build/beltbench}"
: "${BUILD_DIR:=$ROOT/build}"
PATH=$(dirname "$BELTBENCH"):$PATH
# A sanitizer's report must not pass for an exit code that a test expects.
export ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99

fail() {
    echo "FAILED: $*" >&2
    local stream
    for stream in out err; do
        [ ! -s $stream ] || { echo "--- $stream" && head -n 40 $stream; } >&2
    done
    exit 1
}

# exits CODE COMMAND...: runs it, leaving its standard output in `out` and its messages in `err`.
exits() {
    local wanted=$1 status=0
    shift
    "$@" >out 2>err || status=$?
    [ "$status" -eq "$wanted" ] || fail "exit code $status, not $wanted, from: $*"
}

# has FILE TEXT
has() {
    grep -qF -- "$2" "$1" || fail "$1 lacks: $2"
}

# lacks FILE TEXT
lacks() {
    [ -e "$1" ] || fail "there is no $1"
    ! grep -qF -- "$2" "$1" || fail "$1 has: $2"
}

# same GOT WANTED
same() {
    [ "$1" = "$2" ] || fail "got '$1', not '$2'"
}

# refuses TEXT ARGUMENT...: the program exits with 2 and says TEXT.
refuses() {
    local message=$1
    shift
    exits 2 beltbench "$@"
    has err "$message"
}

# cells FILE COLUMN [COLUMN=VALUE...]: that column of the CSV rows that match, one a line.
cells() {
    awk -v wanted="$2" -v filters="$(IFS=$'\t' && echo "${*:3}")" '
        function split_csv(line, out,    count, i, c, quoted) {
            split("", out); count = 1; out[1] = ""
            for (i = 1; i <= length(line); i++) {
                c = substr(line, i, 1)
                if (c == "\"" && quoted && substr(line, i + 1, 1) == "\"") { out[count] = out[count] c; i++ }
                else if (c == "\"") quoted = !quoted
                else if (c == "," && !quoted) out[++count] = ""
                else out[count] = out[count] c
            }
            return count
        }
        NR == 1 {
            for (i = split_csv($0, names); i > 0; i--) column[names[i]] = i
            if (!(wanted in column)) { print "no column " wanted; exit 1 }
            next
        }
        {
            split_csv($0, row)
            for (i = split(filters, filter, "\t"); i > 0; i--) {
                at = index(filter[i], "=")
                if (row[column[substr(filter[i], 1, at - 1)]] "" != substr(filter[i], at + 1)) next
            }
            print row[column[wanted]]
        }' "$1"
}

# fits_the_page FILE: no line is wider than 100 columns.
fits_the_page() {
    ! LC_ALL=C.UTF-8 grep -E '^.{101}' "$1" >&2 || fail "$1 has lines wider than 100 columns"
}

command_names() {
    beltbench --help | sed -n '/^Commands:/,/^$/s/^  \([a-z][a-z]*\).*/\1/p'
}

run_tests() {
    local name scratch status failures=0
    for name in $(compgen -A function test_); do
        scratch=$(mktemp -d)
        # Not part of a condition, where the shell would ignore -e.
        (
            set -euo pipefail
            cd "$scratch"
            "$name"
        )
        status=$?
        rm -rf "$scratch"
        if [ "$status" -eq 0 ]; then
            echo "ok      $name"
        else
            echo "FAILED  $name"
            failures=$((failures + 1))
        fi
    done
    [ "$failures" -eq 0 ]
}
